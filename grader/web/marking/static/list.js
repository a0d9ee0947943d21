// The list that this page goes through, as the server last gave it, and the entry that is in view.

import { request } from "/static/server.js";
import { draftOf, events, give } from "./drafts.js";
import { inTurn, withChoice } from "./page.js";

const [, , listKey, firstKey] = location.pathname.split("/").map(decodeURIComponent);
const NO_MARK = { score: "", items: [], comment: "" };
const listeners = [];

export const list = { key: listKey, entries: [], rubric: [], problem: "" };
export const view = { key: firstKey, notice: "" };

export const current = () => list.entries.find((entry) => entry.key === view.key);
export const draftFor = (entry) => draftOf(list.key, entry.key);
export const markOf = (entry) => (draftFor(entry) ?? entry).mark ?? NO_MARK;
export const hasScore = (mark) => Boolean(mark.score.trim() || mark.items.length);

export function isToDo(entry) {
  const draft = draftFor(entry);
  if (draft) return ["conflict", "refused"].includes(draft.status) || !hasScore(markOf(entry));
  return entry.state === "unmarked" || entry.state === "flagged";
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
    const before = current();
    Object.assign(list, await request("GET", withChoice(`/lists/${list.key}/marks`)));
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

export function edit(changes, delay) {
  const entry = current();
  if (!entry) return;
  view.notice = "";
  give([draft(entry, changes && { ...markOf(entry), ...changes })], delay);
}

events.addEventListener("change", () => announce());
events.addEventListener("answered", ({ detail }) => {
  const entry = detail.list === list.key && list.entries.find((item) => item.key === detail.entry.key);
  if (entry) Object.assign(entry, detail.entry, { label: entry.label }); // names may have been hidden meanwhile
});
