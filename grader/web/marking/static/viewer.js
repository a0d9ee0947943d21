// The pane that shows an answer. Its neighbours are fetched ahead, so that moving on waits for nothing.

import { Refusal, request } from "/static/server.js";
import { byId, element } from "./page.js";

const KEPT = 20;
const pane = byId("answer");
const fetched = new Map();
let wanted = "";
let lastKey = "";

function fetchAnswer(address) {
  if (!fetched.has(address)) {
    const html = request("GET", address);
    fetched.set(address, html);
    html.catch(() => fetched.delete(address));
    if (fetched.size > KEPT) fetched.delete(fetched.keys().next().value);
  }
  return fetched.get(address);
}

export function showNoAnswer() {
  wanted = "";
  pane.replaceChildren();
}

export async function showAnswer(address, neighbours) {
  if (address === wanted) return;
  showNoAnswer(); // one student's answer must never stand beside another's mark
  wanted = address;
  const html = fetchAnswer(address);
  neighbours.forEach(fetchAnswer);
  try {
    const text = await html;
    if (address === wanted) pane.innerHTML = text;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (address !== wanted) return;
    pane.replaceChildren(element("p", { className: "notice" }, `The answer cannot be shown. ${error.message}`));
    wanted = ""; // so that the next call tries again
  }
  pane.scrollTo(0, 0);
}

// For a photograph that was taken sideways. A canvas takes the room that it needs, which a CSS rotation does not.
export function turnPictures() {
  for (const picture of pane.querySelectorAll(".picture")) {
    const [width, height] = [picture.naturalWidth ?? picture.width, picture.naturalHeight ?? picture.height];
    if (!width) continue;
    const label = picture.alt ?? picture.ariaLabel;
    const turned = element("canvas", { className: "picture", width: height, height: width, role: "img", ariaLabel: label });
    const context = turned.getContext("2d");
    context.translate(height, 0);
    context.rotate(Math.PI / 2);
    context.drawImage(picture, 0, 0);
    picture.replaceWith(turned);
  }
}

// A click in a PDF would leave every key to its viewer. Someone who tabs into it means to stay.
addEventListener("keydown", (event) => (lastKey = event.key), true);
addEventListener("pointermove", () => (lastKey = ""));
addEventListener("blur", () =>
  setTimeout(() => {
    if (document.activeElement.tagName === "IFRAME" && lastKey !== "Tab") pane.focus({ preventScroll: true });
  }),
);
