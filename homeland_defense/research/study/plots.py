"""The distributions of a section's answers, as one SVG picture."""

import io

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from homeland_defense.research.study.comparison import DIFFERENCES, Difference
from homeland_defense.research.study.questions import SCALE, Question, questions_for
from homeland_defense.research.study.report import Section
from homeland_defense.storage.ratings import CONTENDERS
from memas_core.experiments.plots import GREY, STYLE, colour_of, panels, title_of, with_legend

_HATCHES = (None, "////")  # so that the opponents differ in grey print too


def distributions(section: Section) -> bytes:
    """A column for each question: the answers, and under them a study's paired differences."""
    questions, image = questions_for(section.mode), io.BytesIO()
    with mpl.rc_context(STYLE | {"svg.hashsalt": "the same ratings give the same bytes"}):
        figure, grid = panels(2 if section.differences else 1, len(questions), 1.9, sharey="row")
        for column, question in zip(grid.T, questions, strict=True):
            _answers(column[0], section, question)
            if section.differences:
                _differences(column[1], section.differences[question.key])
        for axes in grid.flat:
            axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))
            axes.grid(visible=False, axis="x")
        for axes in grid[:, 0]:
            axes.set_ylabel("people" if section.study else "ratings")
        with_legend(figure).savefig(image, format="svg", metadata={"Date": None})
    return image.getvalue()


def _answers(axes: Axes, section: Section, question: Question) -> None:
    for shift, name, hatch in zip((-0.2, 0.2), CONTENDERS, _HATCHES, strict=True):
        counts = section.opponents[name].answers[question.key].distribution
        look = {"color": colour_of(name), "hatch": hatch, "edgecolor": "white", "linewidth": 0}
        axes.bar(np.array(SCALE) + shift, counts, 0.38, label=title_of(name), **look)  # type: ignore[arg-type]
    axes.set(title=question.title, xticks=SCALE, xlabel=f"from “{question.lowest}” to “{question.highest}”")


def _differences(axes: Axes, difference: Difference) -> None:
    ahead, behind = map(colour_of, CONTENDERS)
    colours = [ahead if value > 0 else behind if value < 0 else GREY for value in DIFFERENCES]
    axes.bar(DIFFERENCES, difference.distribution, 0.8, color=colours)
    axes.set_xticks(DIFFERENCES, [f"{value:+}" if value else "0" for value in DIFFERENCES])
    axes.set_xlabel("MeMAS-E less MeMAS-C")
