// The mark of the answer in view: the rubric, the score, the comment, and whether they are saved.

import { describe, discard, give, saveNow } from "./drafts.js";
import { announce, current, draftFor, edit, hasScore, list, markOf, onChange, view } from "./list.js";
import { button, byId, element, rebuild, set } from "./page.js";

const KEYED_ITEMS = 10;
const [score, comment, earlier] = [byId("score"), byId("comment"), byId("earlier")];
let filledFrom = "";

const signed = (points) => (points < 0 ? `−${-points}` : points > 0 ? `+${points}` : "0");

// The score goes back to the rubric's, in place of one that was typed.
export function toggleItem(index) {
  const text = list.rubric[index]?.text;
  if (text === undefined || !current()) return;
  const had = markOf(current()).items;
  const items = list.rubric.map((item) => item.text).filter((item) => had.includes(item) !== (item === text));
  edit({ items, score: "" });
}

export const giveFullMarks = () => edit({ score: String(list.points), items: [] });
export const clearMark = () => edit(null);

export function confirmMark() {
  if (current()?.state === "flagged") edit({});
}

function showRubric(mark) {
  rebuild(byId("rubric"), list.rubric, () =>
    list.rubric.map((item, index) =>
      element(
        "label",
        {},
        element("input", { type: "checkbox", onchange: () => toggleItem(index) }),
        index < KEYED_ITEMS ? element("kbd", {}, String((index + 1) % 10)) : element("span"),
        element("b", {}, signed(item.points)),
        element("span", { innerHTML: item.html }),
        element("small", { title: "Answers that have this item" }),
      ),
    ),
  );
  list.rubric.forEach(({ text }, index) => {
    const row = byId("rubric").children[index];
    row.querySelector("input").checked = mark.items.includes(text);
    const count = list.entries.filter((entry) => entry.mark?.items.includes(text)).length;
    set(row.querySelector("small"), "textContent", count ? `×${count}` : "");
  });
}

// What is being typed is left as it is, though the server may spell it another way once it is saved.
function showFields(entry, mark) {
  const source = `${entry.key} ${view.outsideChanges}`;
  const fill = (field, text) => {
    if (field !== document.activeElement || source !== filledFrom) set(field, "value", text);
  };
  fill(score, mark.score || (draftFor(entry) ? "" : entry.score));
  fill(comment, mark.comment);
  filledFrom = source;
}

function savedState(entry) {
  const draft = draftFor(entry);
  if (draft) return draft.status ? ["failed", "✗ Not saved"] : ["", "Saving…"];
  if (entry.state === "flagged") return ["flagged", "! Saved, but check it"];
  if (entry.state === "marked") return ["saved", "✓ Saved"];
  return ["", entry.mark ? "Comment saved, no score yet" : "Not marked"];
}

function showNotices(entry) {
  const draft = draftFor(entry);
  const notice = (...children) => element("p", { className: "notice" }, ...children);
  rebuild(byId("notices"), [entry, draft?.status && draft, view.notice], () => {
    const notices = [view.notice, ...entry.notes].filter(Boolean).map((text) => notice(text));
    if (draft?.status === "conflict") {
      const mine = button("Save mine", () => {
        give([{ ...draft, seen: entry.version, answer: entry.answer, status: undefined }]);
      });
      const theirs = button("Keep the saved one", () => discard(draft));
      notices.push(notice(`${draft.reason} Saved now: ${describe(entry.mark)}. `, mine, " ", theirs));
    } else if (draft?.status === "refused") {
      notices.push(notice(draft.reason));
    } else if (entry.state === "flagged") {
      notices.push(notice(`${entry.flag} `, button("Confirm the mark (Y)", confirmMark)));
    }
    return notices;
  });
}

function showEarlierComments() {
  const counts = new Map();
  for (const { mark } of list.entries) {
    if (mark?.comment) counts.set(mark.comment, (counts.get(mark.comment) ?? 0) + 1);
  }
  const commonestFirst = [...counts.keys()].sort((a, b) => counts.get(b) - counts.get(a));
  earlier.hidden = !commonestFirst.length;
  rebuild(earlier, commonestFirst, () => [
    new Option("Add an earlier comment…", ""),
    ...commonestFirst.map((text) => new Option(text.slice(0, 80), text)),
  ]);
}

onChange(() => {
  const entry = current();
  byId("mark").disabled = !entry;
  if (!entry) return;
  const mark = markOf(entry);
  const [style, words] = savedState(entry);
  set(byId("saved"), "className", style);
  set(byId("saved"), "textContent", words);
  set(byId("points"), "textContent", `/ ${list.points}`);
  set(byId("rule"), "textContent", mark.score && mark.items.length ? "This score was typed over the rubric’s." : list.rule);
  byId("clear").disabled = !(hasScore(mark) || mark.comment);
  showRubric(mark);
  showFields(entry, mark);
  showNotices(entry);
  showEarlierComments();
});

score.addEventListener("input", () => edit({ score: score.value }, "score"));
score.addEventListener("focus", () => score.select());
comment.addEventListener("input", () => edit({ comment: comment.value }, "comment"));
for (const field of [score, comment]) field.addEventListener("blur", () => saveNow().then(() => announce()));
earlier.addEventListener("change", () => {
  edit({ comment: `${comment.value.trim()} ${earlier.value}`.trim() });
  earlier.value = "";
  earlier.blur();
});
byId("full").addEventListener("click", giveFullMarks);
byId("clear").addEventListener("click", clearMark);
