// The list that this page goes through, as the server last gave it, and the entry that is in view.

import { request } from "/static/server.js";
import { draftOf, events, give } from "./drafts.js";
import { inTurn, withChoice } from "./page.js";

const [, , listKey, firstKey] = location.pathname.split("/").map(decodeURIComponent);
const TYPING_MS = 300;
const NO_MARK = { score: "", items: [], comment: "" };
const listeners = [];
let steps = []; // for undoing: {key, before, field}

export const list = { key: listKey, entries: [], rubric: [], problem: "", warning: "" };
export const view = { key: firstKey, notice: "", outsideChanges: 0 };

export const current = () => list.entries.find((entry) => entry.key === view.key);
export const draftFor = (entry) => draftOf(list.key, entry.key);
export const markOf = (entry) => (draftFor(entry) ?? entry).mark ?? NO_MARK;
export const hasScore = (mark) => Boolean(mark.score.trim() || mark.items.length);

export function isToDo(entry) {
  const draft = draftFor(entry);
  if (draft) return ["conflict", "refused"].includes(draft.status) || !hasScore(markOf(entry));
  return entry.state !== "marked" && (entry.state !== "optional" || list.kind === "mistake");
}

export function onChange(listener) {
  listeners.push(listener);
}

export function announce(notice = view.notice) {
  view.notice = notice;
  for (const listener of listeners) listener();
}

export function go(entry) {
  view.key = entry.key;
  announce("");
}

export function reload() {
  return inTurn(async () => {
    const versions = new Map(list.entries.map((entry) => [entry.key, entry.version]));
    const fresh = await request("GET", withChoice(`/lists/${list.key}/marks`));
    const before = current();
    Object.assign(list, fresh);
    const changed = new Set(list.entries.filter((entry) => entry.version !== versions.get(entry.key)).map(({ key }) => key));
    steps = steps.filter((step) => !changed.has(step.key)); // undoing must not undo somebody else's work
    if (changed.has(view.key)) view.outsideChanges += 1;
    view.key = (current() ?? list.entries.find(isToDo) ?? list.entries[0])?.key;
    const now = current();
    if (before && before.key !== now?.key) announce("The answer that was here has left this list.");
    else if (before && before.answer !== now.answer) announce("This answer has just been replaced by a new one.");
    else if (before && before.version !== now.version) announce("This mark has just been changed elsewhere.");
    else announce();
  });
}

// A draft goes on from the mark that was in view when it was begun, so it cannot replace one that came later.
export function draft(entry, mark) {
  const { seen, answer } = draftFor(entry) ?? { seen: entry.version, answer: entry.answer };
  const isEmpty = !mark || !(hasScore(mark) || mark.comment.trim());
  return { list: list.key, entry: entry.key, seen, answer, mark: isEmpty ? null : mark };
}

// With null, it clears the mark. What is typed into one `field` is saved after a pause, and undone as a whole.
export function edit(changes, field = "") {
  const entry = current();
  if (!entry) return;
  const [before, last] = [markOf(entry), steps.at(-1)];
  if (!field || last?.field !== field || last.key !== entry.key) steps.push({ key: entry.key, before, field });
  view.notice = "";
  give([draft(entry, changes && { ...before, ...changes })], field ? TYPING_MS : 0);
}

export function undo() {
  const step = steps.pop();
  const entry = list.entries.find(({ key }) => key === step?.key);
  if (!entry) return announce("There is nothing to undo.");
  go(entry);
  give([draft(entry, step.before)]);
}

events.addEventListener("change", () => announce());
events.addEventListener("answered", ({ detail }) => {
  const entry = detail.list === list.key && list.entries.find((item) => item.key === detail.entry.key);
  if (entry) Object.assign(entry, detail.entry, { label: entry.label }); // names may have been hidden meanwhile
});
