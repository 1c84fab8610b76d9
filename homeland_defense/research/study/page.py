"""The report as one HTML file, with no script and nothing to fetch."""

import base64
from collections.abc import Sequence
from pathlib import Path

import jinja2

from homeland_defense.errors import GameError
from homeland_defense.failures import trying_to
from homeland_defense.play.lineup import opponent_title
from homeland_defense.research.study import tables
from homeland_defense.research.study.plots import distributions
from homeland_defense.research.study.questions import questions_for
from homeland_defense.research.study.report import Section
from memas_core.files import write_whole

_OPENING = b'<!DOCTYPE html>\n<html lang="en" class="homeland-defense-report">'


def page_of(sections: Sequence[Section]) -> str:
    loader = jinja2.PackageLoader("homeland_defense.research.study", ".")
    templates = jinja2.Environment(
        loader=loader, autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True
    )
    return templates.get_template("report.html").render(
        sections=sections,
        words=tables,
        opponent_title=opponent_title,
        questions_for=questions_for,
        plot=lambda section: base64.b64encode(distributions(section)).decode(),
    )


def write_page(sections: Sequence[Section], path: Path) -> None:
    """It replaces an earlier report, and no other file."""
    with trying_to(f"write {path}"):
        if path.exists() and path.stat().st_size:
            with path.open("rb") as file:
                if file.read(len(_OPENING)) != _OPENING:
                    raise GameError(f"{path} exists, and is not a report. Choose another file.")
        write_whole(path, page_of(sections).encode())
