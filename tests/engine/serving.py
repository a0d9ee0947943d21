"""A server of the test's own, and a real browser to look at it."""

import contextlib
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
