// What the front page and the marking view share: small helpers, and the choice to hide names.

const HIDE_NAMES = "hide names";

export const byId = (id) => document.getElementById(id);
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

// Strings among the children become text, never markup.
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const button = (text, onclick) => element("button", { type: "button", onclick }, text);

// Writing the same text again would make a screen reader repeat it, and would move a field's caret.
export function set(target, property, value) {
  if (target[property] !== value) target[property] = value;
}

// Rebuilding what has not changed would take the focus, or a click, from its buttons.
const shown = new WeakMap();
export function rebuild(target, data, children) {
  const description = JSON.stringify(data);
  if (shown.get(target) !== description) target.replaceChildren(...children());
  shown.set(target, description);
}

// A browser may refuse storage, or have none left. The page still saves to the file.
export function inStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

const hideNames = byId("hide-names");
hideNames.checked = inStorage((storage) => storage.getItem(HIDE_NAMES)) === "true";
hideNames.addEventListener("change", () => inStorage((storage) => storage.setItem(HIDE_NAMES, hideNames.checked)));

// The server leaves the names out, so a hidden one is nowhere in the page.
export const withChoice = (address) => `${address}?names=${hideNames.checked ? "hidden" : "shown"}`;

// One request at a time, so that an old copy of the marks never arrives after a newer save.
let last = Promise.resolve();
export function inTurn(job) {
  const done = last.then(job);
  last = done.catch(() => {});
  return done;
}
