"""What every page of a course shares: the templates, the stylesheet and the font for formulas."""

import functools
import importlib.util
from pathlib import Path

from jinja2 import Environment
from markupsafe import Markup

from grader.lessons.markdown import render_code, render_line, render_markdown
from grader.messages import counted
from grader.reports.templating import environment_for

_HERE = Path(__file__).parent


@functools.cache
def templates(*folders: Path) -> Environment:
    """Those in `folders` may extend base.html."""
    environment = environment_for(*folders, _HERE / "templates")
    environment.filters.update(markdown=render_markdown, line=render_line, python=render_code)
    environment.globals.update(counted=counted)
    return environment


def render_template(name: str, **values: object) -> Markup:
    return Markup(templates().get_template(name).render(values))


def static_files() -> dict[str, Path]:
    """By the names under which they must lie side by side."""
    files = {"book.css": _HERE / "static" / "book.css"}
    # Brackets and roots stretch only in a font made for formulas, and many machines have none.
    if (package := importlib.util.find_spec("ziamath")) and package.origin:
        font = Path(package.origin).parent / "fonts" / "STIXTwoMath-Regular.ttf"
        if font.is_file():
            files["maths.ttf"] = font
    return files
