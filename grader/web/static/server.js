// Requests to the server, and the notice that shows while it does not answer.

const POLL_MS = 1000;
const STOPPED = "The server does not answer. Start it again with the same command, and open the address that it " +
  "prints. This browser keeps what you type until then.";

export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

function notify(text) {
  const notice = document.getElementById("connection");
  if (notice.textContent !== text) notice.textContent = text;
}

export async function request(method, address, body) {
  let response, text;
  try {
    response = await fetch(address, { method, body: JSON.stringify(body) });
    text = await response.text();
  } catch {
    response = null;
  }
  // A server that was started again has a new token.
  if (!response || response.status === 403) {
    notify(STOPPED);
    throw new Refusal("The server does not answer.", 0);
  }
  notify("");
  if (!response.ok) throw new Refusal(text, response.status);
  return response.headers.get("Content-Type").includes("json") ? JSON.parse(text) : text;
}

// Calls `refresh` now, whenever the folder's files have changed, and when the server is back.
export async function watchWorkspace(refresh) {
  history.replaceState(null, "", location.pathname + location.hash); // the token is in a cookie by now
  for (let seen = null; ; await new Promise((resolve) => setTimeout(resolve, POLL_MS))) {
    if (document.hidden && seen !== null) continue;
    try {
      const stamp = await request("GET", "/stamp");
      if (stamp !== seen) await refresh();
      seen = stamp;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.status) notify(error.message);
      seen = "";
    }
  }
}

const shown = new WeakMap();

// For HTML from the server's templates. Writing the same again would close its folds and lose the focus.
export function show(element, html) {
  if (shown.get(element) !== html) element.innerHTML = html;
  shown.set(element, html);
}
