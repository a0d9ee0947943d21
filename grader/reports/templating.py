"""The settings with which every HTML template is read."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from grader.reports.highlight import with_code


def environment_for(*folders: Path) -> Environment:
    environment = Environment(
        loader=FileSystemLoader(folders),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(with_code=with_code)
    return environment
