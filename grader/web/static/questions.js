// The questions that a person marks: an editor for each, beside the answer as it will be marked.

import { Files } from "./files.js";
import { Piece } from "./piece.js";
import { request, show, watchWorkspace } from "./server.js";

const PAUSE_MS = 250;

const pieces = [...document.querySelectorAll("[data-piece]")].map((element) => new Piece(element));
const files = new Files("/questions/files", pieces);

let timer;
for (const piece of pieces) {
  piece.addEventListener("edit", () => {
    clearTimeout(timer);
    timer = setTimeout(() => files.saveQuietly(), PAUSE_MS);
  });
}

let isFirst = true;
watchWorkspace(async () => {
  await files.load();
  await files.saveQuietly();
  for (const [name, { badge, panel }] of Object.entries(await request("GET", "/questions/answers"))) {
    const element = document.querySelector(`[data-answer="${name}"]`);
    show(element.querySelector("[data-badge]"), badge);
    show(element.querySelector(".panel"), panel);
  }
  if (isFirst) files.pieces.get(location.hash.replace("#exercise-", ""))?.reveal();
  isFirst = false;
});
