// The marking view: moving through the answers, and the keys.

import { watchWorkspace } from "/static/server.js";
import { describe, saveNow } from "./drafts.js";
import { clearMark, confirmMark, giveFullMarks, toggleItem } from "./form.js";
import { announce, current, draftFor, go, isToDo, list, onChange, reload, undo } from "./list.js";
import { byId, element, inStorage, rebuild, set, withChoice } from "./page.js";
import { editRubric } from "./rubric.js";
import "./settle.js";
import { showAnswer, showNoAnswer, turnPictures } from "./viewer.js";

const DISMISSED = "dismissed warning";

const position = () => list.entries.indexOf(current());
const addressOf = (entry) => `${withChoice(`/lists/${list.key}/${entry.key}/answer`)}&answer=${entry.answer}&run=${list.run}`;

function nextToDo() {
  const at = position();
  return [...list.entries.slice(at + 1), ...list.entries.slice(0, at)].find(isToDo);
}

function move(entry, otherwise) {
  if (document.activeElement.matches("#score, #comment")) byId("answer").focus({ preventScroll: true });
  saveNow();
  if (entry) go(entry);
  else announce(otherwise);
}

const previous = () => move(list.entries[position() - 1], "This is the first answer.");
const next = () => move(list.entries[position() + 1], "This is the last answer.");
const nextUnmarked = () => move(nextToDo(), "No other answer is left to mark.");

function summaryOf(entry) {
  if (draftFor(entry)?.status) return "not saved";
  return { marked: entry.score, flagged: `${entry.score}, check it`, unmarked: "unmarked", optional: "" }[entry.state];
}

function showEveryone() {
  if (!byId("everyone").open) return;
  const wanted = byId("search").value.trim().toLowerCase();
  const lines = list.entries
    .map((entry) => ({ entry, label: entry.label, summary: summaryOf(entry) }))
    .filter(({ entry, label, summary }) => `${label} ${summary} ${describe(entry.mark)}`.toLowerCase().includes(wanted));
  rebuild(byId("entries"), lines.map(({ entry, label, summary }) => [entry.key, label, summary]), () =>
    lines.map(({ entry, label, summary }) => {
      const link = element("button", { type: "button", value: entry.key, onclick: () => move(entry) }, label);
      return element("li", {}, link, element("span", {}, summary));
    }),
  );
  for (const link of byId("entries").querySelectorAll("button")) {
    set(link, "ariaCurrent", link.value === current()?.key ? "true" : null);
  }
}

function showPlace() {
  const entry = current();
  const counting = list.entries.filter((item) => item.state !== "optional");
  const done = counting.filter((item) => item.state === "marked").length;
  set(byId("problem"), "textContent", list.problem);
  set(byId("warning-text"), "textContent", list.warning);
  byId("warning").hidden = !list.warning || list.warning === inStorage((storage) => storage.getItem(DISMISSED));
  set(byId("done"), "textContent", list.kind === "mistake" ? `${done} marked by hand` : `${done} of ${counting.length} marked`);
  Object.assign(byId("bar"), { max: counting.length || 1, value: done, hidden: list.kind === "mistake" });
  set(byId("who"), "textContent", entry?.label ?? "No answers");
  set(byId("place"), "textContent", entry ? `${position() + 1} of ${list.entries.length}` : "");
  showEveryone();
  if (!entry) return showNoAnswer();
  const path = `/lists/${list.key}/${entry.key}`;
  if (location.pathname !== path) history.replaceState(null, "", path);
  const neighbours = [list.entries[position() + 1], nextToDo(), list.entries[position() - 1]];
  showAnswer(addressOf(entry), neighbours.filter(Boolean).map(addressOf));
}

const KEYS = {
  ArrowRight: next,
  n: next,
  ArrowLeft: previous,
  p: previous,
  u: nextUnmarked,
  s: () => byId("score").focus(),
  c: () => byId("comment").focus(),
  f: giveFullMarks,
  y: confirmMark,
  Delete: clearMark,
  Backspace: clearMark, // the key that a Mac calls delete
  z: undo,
  e: editRubric,
  r: turnPictures,
  h: () => byId("hide-names").click(),
};

function actionInField({ key, ctrlKey, metaKey, target }) {
  if (key === "Escape") return () => byId("answer").focus({ preventScroll: true });
  const isDone = target.id === "score" || (target.id === "comment" && (ctrlKey || metaKey));
  return key === "Enter" && isDone ? nextUnmarked : null;
}

function actionFor(event) {
  if (event.isComposing || document.querySelector("dialog[open]")) return null;
  if (event.target.matches("textarea, select, input:not([type=checkbox])")) return actionInField(event);
  if (event.ctrlKey || event.metaKey || event.altKey) return null;
  // By its place too, since the digits of a French keyboard need Shift.
  const digit = /^\d$/.test(event.key) ? event.key : event.code.match(/^Digit(\d)$/)?.[1];
  if (digit && list.rubric.length) return event.repeat ? null : () => toggleItem((Number(digit) + 9) % 10);
  if (digit) byId("score").focus(); // with no rubric, the digit starts the score
  return KEYS[event.key] ?? KEYS[event.key.toLowerCase()];
}

addEventListener("keydown", (event) => {
  const action = actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
});
byId("previous").addEventListener("click", previous);
byId("next").addEventListener("click", next);
byId("next-unmarked").addEventListener("click", nextUnmarked);
byId("dismiss").addEventListener("click", () => {
  inStorage((storage) => storage.setItem(DISMISSED, list.warning));
  announce();
});
byId("everyone").addEventListener("toggle", showEveryone);
byId("search").addEventListener("input", showEveryone);
byId("hide-names").addEventListener("change", () => {
  byId("search").value = "";
  reload().catch(() => location.reload()); // names must not stay in view because the server has stopped
});
onChange(showPlace);
watchWorkspace(reload);
