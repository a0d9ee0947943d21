// Marks that are given and not yet in marks.csv. The browser keeps each until the server has saved it.
//
// A draft is {list, entry, seen, answer, mark}. `seen` and `answer` say which mark and which answer its author saw, and
// the server saves it only if both are still so. A draft that was not saved also has a `status` and a `reason`.

import { Refusal, request } from "/static/server.js";
import { button, byId, counted, element, inStorage, inTurn, rebuild, withChoice } from "./page.js";

const RETRY_MS = 1000;
const LISTED = 5;
const prefix = `marks ${document.body.dataset.folder} `;
const storageKey = `${prefix}${crypto.randomUUID()}`;
const drafts = new Map();
let timer;
let followsOwnLink = false;

// "change" when any draft has; "answered" with the server's view of an entry.
export const events = new EventTarget();

const idOf = (draft) => `${draft.list}/${draft.entry}`;
const isDue = (draft) => !draft.status || draft.status === "waiting";

export const draftOf = (list, entry) => drafts.get(idOf({ list, entry }));

export function give(given, delay = 0) {
  for (const draft of given) drafts.set(idOf(draft), draft);
  changed();
  clearTimeout(timer);
  timer = setTimeout(saveNow, delay);
}

export function discard(draft) {
  drafts.delete(idOf(draft));
  changed();
}

export function describe(mark) {
  if (!mark) return "no mark";
  const parts = [mark.score && `score ${mark.score}`, ...mark.items, mark.comment && `“${mark.comment}”`];
  return parts.filter(Boolean).join("; ");
}

export function saveNow() {
  return inTurn(async () => {
    const sent = [...drafts.values()].filter(isDue);
    if (!sent.length) return;
    let replies;
    try {
      replies = await request("PUT", withChoice("/marks"), sent);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      replies = sent.map(() => ({ status: "waiting", reason: error.message }));
    }
    sent.forEach((draft, index) => takeReply(draft, replies[index]));
    changed();
  });
}

function takeReply(draft, { status, reason, entry }) {
  if (entry) events.dispatchEvent(new CustomEvent("answered", { detail: { list: draft.list, entry } }));
  const newest = drafts.get(idOf(draft));
  if (status !== "saved") Object.assign(draft, { status, reason });
  else if (newest === draft) drafts.delete(idOf(draft));
  else if (newest) newest.seen = entry.version; // it was typed while this one was on its way
}

function changed() {
  const kept = JSON.stringify([...drafts.values()]);
  inStorage((storage) => (drafts.size ? storage.setItem(storageKey, kept) : storage.removeItem(storageKey)));
  showUnsaved();
  events.dispatchEvent(new Event("change"));
}

function showUnsaved() {
  const failed = [...drafts.values()].filter((draft) => draft.status);
  const waiting = failed.filter(isDue);
  const stopped = failed.filter((draft) => !isDue(draft));
  rebuild(byId("unsaved"), failed, () => {
    const lines = stopped.slice(0, LISTED).map((draft) => {
      const link = element("a", { href: `/lists/${idOf(draft)}` }, describe(draft.mark));
      const drop = button("Discard", () => discard(draft));
      return element("p", {}, "Not saved: ", link, `. ${draft.reason} `, drop);
    });
    if (stopped.length > LISTED) lines.push(element("p", {}, `And ${stopped.length - LISTED} more.`));
    if (waiting.length) {
      const count = element("b", {}, `${counted(waiting.length, "mark")} not saved yet. `);
      lines.unshift(element("p", {}, count, `${waiting[0].reason} This page keeps trying, and you can go on marking.`));
    }
    return lines;
  });
}

// An open tab holds a lock named after its drafts. Those with no lock were left by a tab that has gone.
async function takeOverDrafts() {
  const keys = inStorage((storage) => Object.keys(storage).filter((key) => key.startsWith(prefix))) ?? [];
  for (const key of keys.filter((other) => other !== storageKey)) {
    await navigator.locks.request(key, { ifAvailable: true }, (lock) => {
      const left = lock && JSON.parse(localStorage.getItem(key));
      if (!left || left.some((draft) => drafts.has(idOf(draft)))) return;
      give(left.map((draft) => ({ ...draft, status: undefined, reason: undefined })));
      localStorage.removeItem(key);
    });
  }
}

async function keepSaving() {
  for (; ; await new Promise((resolve) => setTimeout(resolve, RETRY_MS))) {
    await takeOverDrafts();
    if ([...drafts.values()].some((draft) => draft.status === "waiting")) await saveNow();
  }
}

navigator.locks.request(storageKey, keepSaving);

// The next page of ours takes the drafts over, so only leaving for good needs a warning.
addEventListener("click", async (event) => {
  const link = event.target.closest("a[href^='/']:not([target], [download])");
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  await saveNow();
  followsOwnLink = Boolean(inStorage((storage) => storage.getItem(storageKey)));
  location.assign(link.href);
});
addEventListener("beforeunload", (event) => {
  if (drafts.size && !followsOwnLink) event.preventDefault();
});
