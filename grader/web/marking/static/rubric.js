// The dialog in which a question's rubric is changed for the whole class.

import { Refusal, request } from "/static/server.js";
import { saveNow } from "./drafts.js";
import { announce, draftFor, list, reload } from "./list.js";
import { button, byId, counted, element, inTurn, withChoice } from "./page.js";

const dialog = byId("rubric-editor");
const rows = byId("rubric-rows");
let seen;

function addRow({ text, points }, was = null) {
  const row = element(
    "li",
    { was },
    element("input", { name: "text", value: text, required: true, ariaLabel: "The item's text" }),
    element("input", { name: "points", value: points, required: true, type: "number", step: "any", ariaLabel: "Its points" }),
    button("Remove", () => {
      row.remove();
      warnOfRemovals();
    }),
  );
  rows.append(row);
  return row;
}

function warnOfRemovals() {
  const kept = [...rows.children].map((row) => row.was);
  const losing = list.entries.filter((entry) => entry.mark?.items.some((text) => !kept.includes(text))).length;
  byId("rubric-problem").textContent = losing ? `Saving will take the removed items from ${counted(losing, "answer")}.` : "";
}

export function editRubric() {
  if (list.kind !== "question") return;
  seen = Object.fromEntries(list.rubric.map(({ text, points }) => [text, points]));
  rows.replaceChildren();
  for (const item of list.rubric) addRow(item, item.text);
  if (!list.rubric.length) addRow({ text: "", points: "" });
  byId("rubric-problem").textContent = "";
  dialog.showModal();
}

async function save() {
  await saveNow();
  if (list.entries.some(draftFor)) throw new Refusal("Some marks are not saved yet. Settle those first.");
  const items = [...rows.children].map((row) => {
    const [text, points] = row.querySelectorAll("input");
    return { was: row.was, text: text.value, points: points.valueAsNumber };
  });
  return inTurn(() => request("PUT", withChoice(`/lists/${list.key}/rubric`), { seen, items }));
}

dialog.querySelector("form").addEventListener("submit", async (event) => {
  event.preventDefault();
  byId("rubric-save").disabled = true;
  try {
    const outcome = await save();
    dialog.close();
    await reload();
    announce(outcome);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    byId("rubric-problem").textContent = `Not saved. ${error.message}`;
  }
  byId("rubric-save").disabled = false;
});
byId("rubric-add").addEventListener("click", () => addRow({ text: "", points: "" }).firstChild.focus());
byId("rubric-cancel").addEventListener("click", () => dialog.close());
byId("rubric-edit")?.addEventListener("click", editRubric);
