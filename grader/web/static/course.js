// The course at a glance.

import { request, show, watchWorkspace } from "./server.js";

watchWorkspace(async () => show(document.getElementById("progress"), await request("POST", "/progress")));
