// The front page: progress, kept up to date, and the button that refreshes the reports.

import { Refusal, request, show, watchWorkspace } from "/static/server.js";
import { saveNow } from "./drafts.js";
import { byId, withChoice } from "./page.js";

async function refresh() {
  show(byId("progress"), await request("GET", withChoice("/progress")));
}

byId("refresh").addEventListener("click", async () => {
  const [button, outcome] = [byId("refresh"), byId("refreshed")];
  button.disabled = true;
  outcome.textContent = "Writing…";
  try {
    await saveNow();
    outcome.textContent = await request("POST", withChoice("/reports"));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    outcome.textContent = `Not refreshed. ${error.message}`;
  }
  button.disabled = false;
});
byId("hide-names").addEventListener("change", refresh);
watchWorkspace(refresh);
