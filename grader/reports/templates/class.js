const collator = new Intl.Collator(undefined, {numeric: true});
const compare = (a, b) => "value" in a.dataset
  ? a.dataset.value - b.dataset.value : collator.compare(a.textContent, b.textContent);
for (const header of document.querySelectorAll("thead th:has(button)")) {
  header.addEventListener("click", () => {
    const body = header.closest("table").tBodies[0], column = header.cellIndex;
    const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const other of header.parentNode.cells) other.removeAttribute("aria-sort");
    header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    body.append(...[...body.rows].sort((a, b) => sign * compare(a.cells[column], b.cells[column])));
  });
}

// Unicode does not take these letters apart into a plain one and an accent.
const PLAIN = {ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", ħ: "h", ı: "i", þ: "th", ς: "σ", "’": "'"};
const fold = (text) => text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "")
  .replace(/./gu, (letter) => PLAIN[letter] ?? letter);
const search = document.getElementById("search"), found = document.getElementById("found");
const students = [...document.querySelectorAll("#students tbody tr")].map((row) => ({
  row, text: fold([...row.querySelectorAll("td:not(.number)")].map((cell) => cell.textContent).join(" ")),
}));
function filter() {
  const words = fold(search.value).split(/[\s,]+/).filter(Boolean), phrase = words.join(" ");
  // "Team 1" means those words in a row, if anyone has them. A name may be typed in either order.
  const wanted = students.some(({text}) => text.includes(phrase)) ? [phrase] : words;
  for (const {row, text} of students) row.hidden = !wanted.every((word) => text.includes(word));
  const count = students.filter(({row}) => !row.hidden).length;
  found.textContent = phrase ? `${count} of ${students.length} match “${search.value.trim()}”.` : "";
}
search.addEventListener("input", filter);
addEventListener("pageshow", filter);  // the Back button restores the text, with no input event
