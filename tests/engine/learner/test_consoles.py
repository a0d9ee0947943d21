"""Keys, colours and windows on machines that are short of one or the other."""

import ctypes
import os
import sys
import threading
from types import SimpleNamespace

import pytest
from matplotlib import pyplot

from grader.learner import plot
from grader.learner.keyboard import key_presses
from grader.reports import text


def test_keys_are_read_with_no_thread_and_no_wait():
    (reading, writing), before, threads = os.pipe(), os.dup(0), threading.active_count()
    os.dup2(reading, 0)
    try:
        with key_presses() as pressed:
            assert (pressed(), threading.active_count()) == ("", threads)
            os.write(writing, b"H\x1b[H\x1bOQn")
            assert (pressed(), pressed()) == ("hn", "")
    finally:
        os.dup2(before, 0)
        for descriptor in (reading, writing, before):
            os.close(descriptor)


@pytest.mark.parametrize("accepts", [True, False])
def test_a_windows_console_is_asked_for_colours(monkeypatch, accepts):
    modes = []
    kernel = SimpleNamespace(
        GetConsoleMode=lambda *_: 1, SetConsoleMode=lambda _, mode: modes.append(mode) or accepts
    )
    monkeypatch.setenv("TERM", "")
    monkeypatch.setattr(text, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setitem(sys.modules, "msvcrt", SimpleNamespace(get_osfhandle=int))
    assert text.understands_escapes(SimpleNamespace(isatty=lambda: True, fileno=lambda: 1)) == accepts
    assert modes == [5]


def test_plot_writes_its_file_when_no_window_can_be_made(learner, monkeypatch, capsys):
    def broken(*_, **__):
        raise RuntimeError("init.tcl was not found")

    monkeypatch.setattr(pyplot, "figure", broken)
    monkeypatch.chdir(learner.root)
    learner.solve()
    with learner.checker() as checker:
        plot.plot(checker, "map_estimate", None, text.Style())
    assert "No window" in capsys.readouterr().out
    assert (learner.root / "plots/map_estimate.png").read_bytes().startswith(b"\x89PNG")
