// One score and comment for many: a whole group with one mistake, or all who gave no answer.

import { give } from "./drafts.js";
import { draft, draftFor, hasScore, list, markOf, onChange } from "./list.js";
import { byId, counted, set } from "./page.js";

const form = byId("settle");
const { score, comment, replaces } = form.elements;
let last = []; // what the last press did: {key, before, mark}

const entryOf = ({ key }) => list.entries.find((entry) => entry.key === key);
const members = () => list.entries.filter((entry) => entry.is_settled_together);
const isMarked = (entry) => hasScore(markOf(entry));
const chosen = () => members().filter((entry) => replaces.checked || !isMarked(entry));
const isAsGiven = ({ mark }, entry) => Number(markOf(entry).score) === Number(mark.score) &&
  markOf(entry).comment === mark.comment && !markOf(entry).items.length;

function outcome() {
  if (!last.length) return "";
  const unsaved = last.map(entryOf).filter((entry) => entry && draftFor(entry));
  if (unsaved.some((entry) => !draftFor(entry).status)) return "Saving…";
  return `Saved ${counted(last.length - unsaved.length, "mark")}.${unsaved.length ? ` ${unsaved.length} not saved.` : ""}`;
}

function update() {
  const marked = members().filter(isMarked).length;
  const lowered = score.value && chosen().filter((entry) => entry.automatic > score.valueAsNumber).length;
  byId("together").hidden = !members().length;
  score.max = list.points;
  replaces.closest("label").hidden = !marked;
  set(byId("settle-count"), "textContent", `(${members().length})`);
  set(byId("settle-marked"), "textContent", `Also replace the ${counted(marked, "mark")} already given`);
  set(byId("settle-lowers"), "textContent", lowered ? `That is below the grader's score for ${lowered} of them.` : "");
  set(byId("settle-all"), "textContent", `Give it to ${counted(chosen().length, "answer")}`);
  byId("settle-all").disabled = !chosen().length;
  set(byId("settled"), "textContent", outcome());
  byId("undo").hidden = !last.length;
}

form.addEventListener("input", update);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  last = chosen().map((entry) => {
    const before = markOf(entry);
    const own = isMarked(entry) ? "" : before.comment; // a comment that waited for its score is kept
    const mark = { score: score.value, items: [], comment: `${comment.value.trim()} ${own}`.trim() };
    return { key: entry.key, before, mark };
  });
  replaces.checked = false;
  give(last.map((change) => draft(entryOf(change), change.mark)));
});

// A mark that has been changed since then is left alone.
byId("undo").addEventListener("click", () => {
  const undone = last.filter((change) => entryOf(change) && isAsGiven(change, entryOf(change)));
  last = [];
  give(undone.map((change) => draft(entryOf(change), change.before)));
});
onChange(update);
