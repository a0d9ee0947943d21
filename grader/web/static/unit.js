// A unit's page: an editor in each exercise's place, which saves as the learner types.

import { Exercise } from "./exercise.js";
import { Files } from "./files.js";
import { Piece } from "./piece.js";
import { request, watchWorkspace } from "./server.js";

const PAUSE_MS = 250;

const { unit } = document.querySelector("[data-unit]").dataset;
const pieces = [...document.querySelectorAll("[data-piece]")].map((element) => new Piece(element));
const files = new Files(`/units/${unit}/files`, pieces);
const exercises = new Map(
  [...document.querySelectorAll(".exercise")].map((element) => {
    const name = element.dataset.exercise;
    return [name, new Exercise(element, files.pieces.get(name), files)];
  }),
);

for (const piece of pieces) {
  const exercise = exercises.get(piece.name);
  let timer;
  piece.addEventListener("edit", () => {
    clearTimeout(timer);
    timer = setTimeout(() => (exercise?.isDerivation ? exercise.do(exercise.check) : files.saveQuietly()), PAUSE_MS);
  });
}

let isFirst = true;
watchWorkspace(async () => {
  await files.load();
  await files.saveQuietly();
  const { verdicts, hints } = await request("GET", `/units/${unit}/remembered`);
  for (const [name, exercise] of exercises) exercise.refresh(verdicts[name], hints[name]);
  // The editors have pushed the exercise that the address names further down.
  if (isFirst) files.pieces.get(location.hash.replace("#exercise-", ""))?.reveal();
  isFirst = false;
});
