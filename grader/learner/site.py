"""A course as static pages for a web site, with no answer in them."""

import re
from collections.abc import Sequence
from pathlib import Path

from grader.course.folder import Course
from grader.course.model import Exercise, Unit, derivations_name
from grader.engine import PACKAGE
from grader.errors import UsageError
from grader.generated import GeneratedFolder
from grader.learner.figures import still_html
from grader.learner.plot import reference_image
from grader.lessons.folds import without_answers
from grader.lessons.layout import render_template, static_files
from grader.lessons.pages import Lesson, aids_of, file_name, filled_lesson, render_aid

RECORD = ".site.json"


def export_site(course: Course, folder: Path, exercises: Sequence[Exercise] | None = None) -> str:
    """Writes the units of these exercises, by default all, and says what was written."""
    if folder.exists() and not folder.is_dir():
        raise UsageError(f"{folder} is a file. --export names the site's folder.")
    if exercises is None:
        exercises = course.select(course.unit_names, derivations=True)
    site = GeneratedFolder(folder, _Site(course, exercises).files(), RECORD)
    if path := site.obstacle():
        raise UsageError(
            f"{path} may be someone's work, so nothing was written. Move it, or choose another folder."
        )
    site.write()
    return f"Wrote the course site. Its first page is {folder / file_name('index')}"


class _Site:
    def __init__(self, course: Course, exercises: Sequence[Exercise]) -> None:
        self._course = course
        self._units = [
            course.unit(name).holding(exercises) for name in dict.fromkeys(item.unit for item in exercises)
        ]
        self._aids = list(aids_of(course))
        # A fold may give away an exercise of any unit, also of one that the site leaves out.
        self._secret = {*(item.name for item in course.select(course.unit_names)), *course.derivation_units}
        if any(unit.name == "index" for unit in self._units):
            raise UsageError("A unit with the name index would take the place of the site's first page.")

    def files(self) -> dict[str, bytes]:
        styles = static_files() | {"figures.css": PACKAGE / "web" / "static" / "figures.css"}
        files = {f"static/{name}": path.read_bytes() for name, path in styles.items()}
        for name in self._aids:
            files[file_name(name)] = self._page(
                "site_page.html", lesson=render_aid(self._course, name, self._address)
            )
        lessons = {}
        for unit in self._units:
            plot = reference_image(self._course, unit.name)
            lessons[unit.name] = self._lesson(unit, has_plot=bool(plot))
            files |= {f"stubs/{name}": text.encode() for name, text in _stubs(unit).items()}
            files |= {
                f"stubs/{name}": path.read_bytes()
                for name, path in self._course.data_files([unit.name]).items()
            }
            if plot:
                files[f"plots/{unit.name}.png"] = plot
        for place, unit in enumerate(self._units):
            stubs = [*_stubs(unit), *self._course.data_files([unit.name])]
            files[file_name(unit.name)] = self._page(
                "site_unit.html", lesson=lessons[unit.name], stubs=stubs, place=place
            )
        files[file_name("index")] = self._page("site_index.html")
        return files

    def _lesson(self, unit: Unit, has_plot: bool) -> Lesson:
        course = self._course
        places: dict[str, str] = {
            f"exercise: {item.name}": render_template("site_task.html", exercise=item)
            for item in unit.all_exercises
        }
        for name in course.moving_figures(unit.name):
            places[f"figure: {name}"] = still_html(course, unit.name, name)
        text = without_answers(course.page(f"{unit.name}.md"), self._secret)
        if has_plot:
            # It follows the paragraph that tells a learner how to draw it. No moving figure has this name.
            paragraph = rf"`grader plot {unit.name}`.*(?:\n.+)*"
            text = re.sub(paragraph, r"\g<0>\n\n<!-- figure: 0 -->", text, count=1)
            places["figure: 0"] = render_template("site_plot.html", unit=unit)
        return filled_lesson(course, unit.name, text, places, self._address)

    def _address(self, page: str) -> str:
        return file_name(page) if page in (*self._aids, *(unit.name for unit in self._units)) else ""

    def _page(self, template: str, **values: object) -> bytes:
        return render_template(
            template, course=self._course, units=self._units, aids=self._aids, **values
        ).encode()


def _stubs(unit: Unit) -> dict[str, str]:
    """Made afresh, since the course's own files in `exercises/` may hold someone's answers."""
    stubs = {f"{unit.name}.py": unit.stub} if unit.exercises else {}
    if unit.derivations:
        stubs[derivations_name(unit.name)] = unit.derivation_stub
    return stubs
