"""A server of the test's own, and a real browser to look at it."""

import contextlib
import http.client
import json
import os
import shutil
import subprocess
import sys
from urllib.parse import urlsplit

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)


class Server:
    """`grader study`, or `grader mark DIR`, in a process of its own, as a user starts it."""

    def __init__(self, root, port=0, arguments=("study",)):
        self.root = root
        command = [sys.executable, "-m", "grader", *arguments, "--no-browser", "--port", str(port)]
        self.process = subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, text=True)
        self.address = self.process.stdout.readline().strip()
        assert self.address, "the server did not start"
        parts = urlsplit(self.address)
        self.port, self.token = parts.port, parts.query.removeprefix("token=")

    def url(self, path):
        return f"http://127.0.0.1:{self.port}{path}?token={self.token}"

    def stop(self):
        self.process.terminate()
        try:
            self.process.communicate(timeout=60)
        finally:
            self.process.kill()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.poll() is None:
            self.stop()


@contextlib.contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # Chromium's sandbox refuses to run as root
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, chromium_sandbox=not is_root)


def ask(server, method, path, body=None, token=True, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    connection.request(method, f"{path}?token={server.token}" if token else path, json.dumps(body), headers)
    with connection.getresponse() as response:
        response.text = response.read().decode(errors="replace")
    connection.close()
    return response


def serious_findings(page):
    from axe_playwright_python.sync_playwright import Axe

    found = Axe().run(page).response["violations"]
    return [
        (item["id"], item["nodes"][0]["html"]) for item in found if item["impact"] in ("serious", "critical")
    ]
