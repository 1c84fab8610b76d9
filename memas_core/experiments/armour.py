"""`armour` and `three-kinds`: whom should a tank imitate when tanks differ?"""

from collections.abc import Callable
from functools import partial

import numpy as np
from matplotlib.figure import Figure

from memas_core.experiments.claims import Claim, Unit, above, level, mean_of
from memas_core.experiments.design import Experiment
from memas_core.experiments.results import Results
from memas_core.experiments.social_plots import SOCIAL_FIGURES, routes
from memas_core.experiments.tank_runs import TankCondition, under_each_preset
from memas_core.minefield.task import THREE_KINDS, TWO_KINDS, Task

TWO_KINDS_2013 = TWO_KINDS.but(size=30, thin=4, thick=4)
_TABLES = ("runs", "curves", "teaching", "fields", "routes")
_GAIN = "the gain in final success"
LEAST_SAY = 0.1  # a weight with less than this share of K1 + K2 hardly counts


def _conditions(task: Task, teachings: tuple[str, ...], **labels: int) -> list[TankCondition]:
    return [
        condition
        for teaching in teachings
        for condition in under_each_preset(
            task, {"teaching": teaching}, {**labels, "teaching": teaching}, social=True
        )
    ]


def _controls(results: Results, kind: str, who: str, alike: str, elite: str) -> list[Claim]:
    """Solo tanks tell whether MeMAS-E does good, or MeMAS-C does harm."""
    column = f"success_{kind}"
    return [
        above(
            f"{who} does better under MeMAS-E than alone",
            "not measured",
            _GAIN,
            results.gap(column, alike, "solo"),
        ),
        above(
            f"{who} does worse under MeMAS-C than alone",
            "not measured",
            "the loss of final success",
            results.gap(column, "solo", elite),
        ),
    ]


def _shared_claims(
    results: Results, alike: str, elite: str, success: str, diversity: str, prefix: str = ""
) -> list[Claim]:
    """`alike` and `elite` are one paper's two rules. `success` and `diversity` say where each is published."""
    k1, k2 = (results.measure(weight, teaching=alike) for weight in ("k1", "k2"))
    thin, thick, entropy = (
        results.gap(column, alike, elite) for column in ("success_thin", "success_thick", "diversity")
    )
    return [
        above(f"{prefix}Thin armour does better under MeMAS-E", success, _GAIN, thin),
        *_controls(results, "thin", f"{prefix}Thin armour", alike, elite),
        level(f"{prefix}Thick armour does as well under both", success, _GAIN, thick),
        above(
            f"{prefix}MeMAS-E is more diverse",
            diversity,
            "the gain in bits over all of training",
            entropy,
            Unit.BITS,
        ),
        Claim(
            f"{prefix}MeMAS-E trades likeness off against fitness",
            "the text",
            "K2's share of K1 + K2 over all of training",
            mean_of(np.divide(k2, k1 + k2, out=np.zeros_like(k2), where=k2 > 0)),
            Unit.SHARE,
            LEAST_SAY,
            1 - LEAST_SAY,
        ),
    ]


def _armour_claims(results: Results) -> list[Claim]:
    later = results.where(year=2017)

    def thin_copying_thick(teaching: str) -> np.ndarray:
        student, teacher, share = (
            later.series("teaching", column, teaching=teaching) for column in ("student", "teacher", "share")
        )
        return share[:, (student[0] == "thin") & (teacher[0] == "thick")].mean(axis=1)

    return [
        *_shared_claims(later, "memas-e", "memas-c", "Fig. 12", "Fig. 13"),
        above(
            "Thin tanks follow thick ones more under MeMAS-C",
            "the cause that the text gives",
            "the extra share with a thick teacher",
            thin_copying_thick("memas-c") - thin_copying_thick("memas-e"),
        ),
        *_shared_claims(
            results.where(year=2013), "memas-e-2013", "elite-2013", "2013, Fig. 6", "2013, Fig. 7", "2013: "
        ),
    ]


def _of_2017(draw: Callable[[Results], Figure], results: Results) -> Figure:
    return draw(results.where(year=2017))


def _armour_routes(results: Results) -> Figure:
    return routes(results.where(year=2013), TWO_KINDS_2013.size)


ARMOUR = Experiment(
    name="armour",
    setup="Five thin and five thick tanks cross a 32×32 field of 20 light and 20 heavy mines in 60 steps. Light mines "
    "harm thin armour only. The 2013 paper has 8 tanks, a 30×30 field, its own elite rule and its own K1 and K2. "
    "Solo tanks are the control. "
    "Diversity is the entropy of the minds' preferred moves, as a mean over 10,000 random states.",
    runs=30,
    trials=3000,
    conditions=_conditions(TWO_KINDS, ("memas-e", "memas-c", "solo"), year=2017)
    + _conditions(TWO_KINDS_2013, ("memas-e-2013", "elite-2013", "solo"), year=2013),
    tables=_TABLES,
    claims=_armour_claims,
    figures={name: partial(_of_2017, draw) for name, draw in SOCIAL_FIGURES.items()}
    | {"routes": _armour_routes},
)


def _three_kinds_claims(results: Results) -> list[Claim]:
    thin, thick, third = (
        results.measure(f"success_{kind}", teaching="memas-e") for kind in ("thin", "thick", "third")
    )
    rival = max(thin, thick, key=np.mean)
    return [
        *_shared_claims(results, "memas-e", "memas-c", "Fig. 14", "Fig. 15"),
        above(
            "The third kind does better under MeMAS-E",
            "Fig. 14",
            _GAIN,
            results.gap("success_third", "memas-e", "memas-c"),
        ),
        *_controls(results, "third", "The third kind", "memas-e", "memas-c"),
        above(
            "The third kind succeeds most",
            "Fig. 14",
            "its lead over the better other kind under MeMAS-E",
            third - rival,
        ),
    ]


THREE_KINDS_OF_ARMOUR = Experiment(
    name="three-kinds",
    setup="The armour task with five more tanks of a third kind, which dies on any mine or in the four cells beside a "
    "heavy one. The paper gives no distances. Every tank has a further sonar for those cells.",
    runs=30,
    trials=3000,
    conditions=_conditions(THREE_KINDS, ("memas-e", "memas-c", "solo")),
    tables=_TABLES,
    claims=_three_kinds_claims,
    figures={**SOCIAL_FIGURES, "routes": lambda results: routes(results, THREE_KINDS.size)},
)
