"""Checking again at each save, with one warm grader."""

import contextlib
import signal
from pathlib import Path

import watchfiles

from grader.errors import UsageError
from grader.learner.checker import Checker, next_of
from grader.learner.hints import deepen
from grader.learner.keyboard import key_presses
from grader.learner.screen import Screen
from grader.submission.archives import is_junk

_QUIET_MS = 15  # a save is over once no file has changed for this long
_LONGEST_SAVE_MS = 300
_KEY_POLL_MS = 50


def watch(checker: Checker, name: str | None) -> None:
    folder = checker.workspace.folder
    session = Session(checker, name)
    if not folder.is_dir():
        raise UsageError(f"There is no folder {folder}. `grader start` writes it.")
    # The folder is watched, not its files, since many editors save by renaming a new file over the old.
    events = watchfiles.watch(
        folder,
        watch_filter=lambda _, path: not is_junk(Path(path).name),
        step=_QUIET_MS,
        debounce=_LONGEST_SAVE_MS,
        rust_timeout=_KEY_POLL_MS,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with contextlib.suppress(KeyboardInterrupt), key_presses() as pressed:
        next(events)  # from here on no save is missed
        session.begin()
        for changes in events:
            if changes:
                session.saved()
            for key in pressed():
                if key in "q\x04":
                    return
                session.press(key)
            if not changes:
                session.idle()


class Session:
    def __init__(self, checker: Checker, name: str | None) -> None:
        self._checker, self._workspace = checker, checker.workspace
        self._first = self._workspace.select([name] if name else [])
        exercises = [*self._workspace.exercises, *self._workspace.optional_exercises, *self._first]
        self._exercises = {item.name: item for item in exercises}
        self._written: dict[str, list[str]] = {}
        self.screen = Screen(self._workspace)

    def begin(self) -> None:
        checker, screen = self._checker, self.screen
        checker.reload()
        self._written = self._derivations()
        self._refresh()
        asked = next_of([screen.results[item.name] for item in self._first])
        current = asked or checker.current()
        self._move_to(current.name if current else None)
        screen.stamp()
        screen.draw()

    def saved(self) -> None:
        """The verdict on what was edited comes first. The others are brought up to date after it."""
        checker, screen = self._checker, self.screen
        try:
            changed = checker.reload()
        except (UsageError, OSError) as error:
            screen.problems = [f"Your files cannot be read. {error}"]
            screen.draw()
            return
        if not changed and not screen.problems:
            return
        before = dict(screen.results)
        current = [screen.current.name] if screen.current else []
        edited = sorted(self._edited(changed), key=lambda name: name not in current)
        first = (edited or current)[:1]
        screen.listing, screen.problems = False, ()
        screen.stamp()
        for name in first:
            (screen.results[name],) = checker.verdicts([self._exercises[name]]).exercises
            screen.just_passed = [screen.results[name]] if screen.results[name].status == "passed" else []
            if screen.results[name].status != "missing":  # its cause is known only after the refresh
                self._move_to(name)
                screen.draw()
        self._refresh()
        news = [
            item
            for name, item in screen.results.items()
            if name in edited or item.status != before[name].status
        ]
        screen.just_passed = [item for item in news if item.status == "passed"]
        focus = next_of([screen.results[name] for name in first] + news)
        self._move_to(focus.name if focus else next(iter(first), None))
        screen.draw()

    def press(self, key: str) -> None:
        screen = self.screen
        if key == "h" and screen.current:
            screen.hints_shown = deepen(self._workspace, screen.current)
            screen.listing = False
        elif key == "l":
            screen.listing = not screen.listing
        elif key == "n" and screen.current:
            names = self._reachable_from(screen.current.name)
            self._move_to(names[(names.index(screen.current.name) + 1) % len(names)])
            screen.just_passed = []
        screen.draw()

    def idle(self) -> None:
        """Load or draw what the next check needs while the learner is still writing."""
        name = self.screen.current.name if self.screen.current else next(iter(self._exercises))
        exercise, grader = self._exercises[name], self._checker.grader
        if exercise.kind == "function":
            grader.cases.get(exercise)
        else:
            grader.derivations.problem(exercise)

    def _edited(self, changed: list[str]) -> list[str]:
        """The exercises whose own text differs from what was last checked."""
        files = self._checker.files
        text = b"\n".join(files.get(name, b"") for name in changed)
        near = [item for name, item in self._exercises.items() if name.encode() in text]
        found = self._checker.dependencies(near).submission.definitions
        before, self._written = self._written, self._derivations()
        return [
            name
            for name, result in self.screen.results.items()
            if (name in found and found[name].statement.text != result.source)
            or before.get(name) != self._written.get(name)
        ]

    def _derivations(self) -> dict[str, list[str]]:
        """The text of each one that has been started."""
        derivations = [item for item in self._exercises.values() if item.kind == "derivation"]
        writings = self._checker.dependencies(derivations).submission.writings
        answers = {item.name: writings.answer(item.name) for item in derivations}
        return {name: [line.text for line in answer.work] for name, answer in answers.items() if answer}

    def _refresh(self) -> None:
        exercises = list(self._exercises.values())
        self.screen.results = {item.name: item for item in self._checker.verdicts(exercises).exercises}
        if any(item.status == "missing" for item in self.screen.results.values()):
            self.screen.problems = self._checker.dependencies([]).submission.sources.refusals

    def _reachable_from(self, name: str | None) -> list[str]:
        """The exercises that count and, from an optional one, those of its unit."""
        units = {*self._workspace.unit_names, self._exercises[name].unit if name else ""}
        return [item.name for item in self._exercises.values() if item.unit in units]

    def _move_to(self, name: str | None) -> None:
        """To this exercise or, if it passes, to the next that does not."""
        screen, names = self.screen, self._reachable_from(name)
        results, start = [screen.results[item] for item in names], names.index(name) if name else 0
        current = next((item for item in results[start:] + results[:start] if item.status != "passed"), None)
        if current and (not screen.current or screen.current.name != current.name):
            screen.hints_shown = None
            self._checker.bookmark(current.name)
        screen.current, screen.notes = current, ()
        if current and any(step.verdict == "unread" for step in current.steps):
            # A verdict is remembered without its notes.
            screen.notes = self._checker.grade([self._exercises[current.name]]).notes
