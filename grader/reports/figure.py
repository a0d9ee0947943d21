"""What goes inside a moving figure's <figure> element."""

import json
from collections.abc import Mapping, Sequence
from html import escape

from grader.course.figures import MovingFigure
from grader.figures import Picture, Slider
from grader.messages import listed
from grader.reports.chart import number_text, panel_html


def moving_html(figure: MovingFigure, values: Mapping[str, float], picture: Picture) -> str:
    """A picture with no panels only says what went wrong."""
    sliders = "".join(_slider(figure, slider, values[slider.name]) for slider in figure.sliders)
    source = f"It is drawn with your {_names(figure.needs)}." if figure.needs else ""
    return _frame(figure, picture, f'<div class="figure-sliders">{sliders}</div>', source)


def still_html(figure: MovingFigure, picture: Picture) -> str:
    settings = "; ".join(f"{item.label}: {number_text(item.default)}" for item in figure.sliders)
    return _frame(figure, picture, "", f"In this picture the sliders are fixed ({escape(settings)}).")


def waiting_html(figure: MovingFigure, names: Sequence[str]) -> str:
    passes = "passes" if len(names) == 1 else "pass"
    return _notice(figure, f"It appears when {_names(names)} {passes}.")


def absent_html(figure: MovingFigure, names: Sequence[str]) -> str:
    return _notice(figure, f"It needs {_names(names)}, which your exercises do not include.")


def _notice(figure: MovingFigure, sentence: str) -> str:
    return (
        f"<figcaption><strong>{escape(figure.title)}</strong></figcaption>"
        f'<p class="figure-waiting">This figure is drawn with your own functions. {sentence}</p>'
    )


def _frame(figure: MovingFigure, picture: Picture, sliders: str, note: str) -> str:
    return (
        f"<figcaption><strong>{escape(figure.title)}</strong> {escape(figure.caption)} {note}</figcaption>"
        f'<div class="figure-panels">{"".join(map(panel_html, picture.panels))}</div>{sliders}'
        f'<p class="figure-text" aria-live="polite">{escape(picture.description)}</p>'
    )


def _slider(figure: MovingFigure, slider: Slider, value: float) -> str:
    texts, position = [number_text(item) for item in slider.values], list(slider.values).index(value)
    identifier = escape(f"slider-{figure.name}-{slider.name}")
    return (
        f'<label for="{identifier}">{escape(slider.label)}</label>'
        f'<input id="{identifier}" name="{escape(slider.name)}" type="range" min="0" max="{len(texts) - 1}" '
        f'value="{position}" aria-valuetext="{texts[position]}" data-values="{escape(json.dumps(texts))}">'
        f'<span aria-hidden="true">{texts[position]}</span>'
    )


def _names(names: Sequence[str]) -> str:
    return listed([f"<code>{escape(name)}</code>" for name in names])
