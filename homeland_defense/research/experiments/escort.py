"""The 2013 paper's escort, with scripted defenders in place of people."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from matplotlib.figure import Figure

from homeland_defense.content.level import Level
from homeland_defense.content.rules import Kind, Mode, Weapon
from homeland_defense.defenders.styles import Plan, Step, Style
from homeland_defense.research.experiments.match_runs import (
    MATCHES,
    MatchCondition,
    curves_figure,
    matches_figure,
    memas_e_beats,
)
from homeland_defense.sim.warband import ESCORT_CONFIG, Warband, kinds_of
from homeland_defense.storage import levels
from homeland_defense.training.train import Defence, Training
from memas_core.experiments import plots
from memas_core.experiments.claims import Claim, Unit, mean_of, ratio_above
from memas_core.experiments.design import Experiment
from memas_core.experiments.results import Results
from memas_core.experiments.runs import Run

FURTHER = 15  # matches against one defence, in which the teachers are watched
WATCHED = {"seal": "A ring of stones", "stones": "Stones along the road", "arrows": "Arrows along the road"}
LEAST_TURN = 0.05  # one infantryman of the ten, in every other run
LEAST_SUCCESS = 1e-3  # a run in which nobody is caught must not make a ratio infinite


def along_the_road(level: Level, weapon: Weapon) -> Plan:
    """One kind of tower alone: outwards along the house's row, then along the rows beside it."""
    offsets = np.abs(np.subtract(level.plots, level.drawn.house)).tolist()
    return tuple(Step(plot, weapon) for plot in sorted(range(len(offsets)), key=offsets.__getitem__))


def infantry_following_cavalry(warband: Warband) -> float:
    """The share of the infantry whose teacher is a rider."""
    kinds, teachers = kinds_of(warband.size), warband.minds["teacher"]
    return float(np.mean(((teachers >= 0) & (kinds[teachers] == Kind.CAVALRY))[kinds == Kind.INFANTRY]))


@dataclass(frozen=True)
class EscortCondition(MatchCondition):
    def afterwards(self, warband: Warband, seed: int) -> Run:
        """The warband goes on to meet one kind of defence, match after match, and remembers."""
        if self.labels["teaching"] != "memas-e":
            return {"teachers": {}}
        table: dict[str, list[float]] = {"match": list(range(FURTHER + 1))}
        defences: tuple[Defence, ...] = (
            Style.SEAL,
            *(along_the_road(self.level, weapon) for weapon in (Weapon.STONE, Weapon.ARROW)),
        )
        for name, tactics in zip(WATCHED, defences, strict=True):
            training = Training(warband, self.level, seed, [tactics])
            table[name] = [infantry_following_cavalry(warband)]
            for _ in range(FURTHER):
                training.run_trial()
                table[name].append(infantry_following_cavalry(training.warband()))
        return {"teachers": table}


def _claims(results: Results) -> list[Claim]:
    def measure(column: str, raiders: str) -> np.ndarray:
        return results.measure(column, teaching=raiders)

    beats = partial(memas_e_beats, results)

    def wins(title: str, published: float) -> Claim:
        text = f"{title} wins about as often as it did against people"
        share, near = mean_of(measure("wins", title.lower())), (published - 0.1, published + 0.1)
        return Claim(text, f"{published:.0%}", "its share of matches", share, Unit.SHARE, *near)

    def turn(text: str, published: str, quantity: str, gaps: np.ndarray) -> Claim:
        quantity = f"the share of infantry with a cavalry teacher, {quantity},"
        return Claim(text, published, quantity, mean_of(gaps), Unit.POINTS, least=LEAST_TURN)

    seal, stones, arrows = (results.series("teachers", name, teaching="memas-e") for name in WATCHED)
    caught, by_rush = (np.maximum(measure("success", name), LEAST_SUCCESS) for name in ("memas-e", "rush"))
    ratios = caught / by_rush
    return [
        ratio_above(
            "MeMAS-E catches 1.5× as many as `rush`", "not measured", "the ratio of `success`", ratios, 1.5
        ),
        beats(
            "MeMAS-E catches more villagers than MeMAS-C",
            "52% against 29%, if it counts them",
            "success",
            "memas-c",
        ),
        beats("MeMAS-E wins more matches than MeMAS-C", "52% against 29%, with people", "wins", "memas-c"),
        wins("MeMAS-E", 0.52),
        wins("MeMAS-C", 0.29),
        *(
            beats(f"MeMAS-E beats `{rival}` raiders", "not measured", "success", rival)
            for rival in ("solo", "untrained")
        ),
        turn(
            "Infantry turn to cavalry teachers within one match behind a ring of stones",
            "one player's comment",
            "after that match less before it",
            seal[:, 1] - seal[:, 0],
        ),
        turn(
            f"They do over {FURTHER} such matches",
            "not measured",
            "after them less before",
            seal[:, -1] - seal[:, 0],
        ),
        turn(
            f"They do over {FURTHER} matches in which stones line the whole road",
            "not measured",
            "behind stones less behind arrows",
            stones[:, -1] - arrows[:, -1],
        ),
    ]


def _teachers(results: Results) -> Figure:
    figure, grid = plots.panels(1, len(WATCHED), sharey=True)
    for axes, (name, defence) in zip(grid[0], WATCHED.items(), strict=True):
        shares = results.series("teachers", name, preset="default", teaching="memas-e")
        plots.band(axes, np.arange(FURTHER + 1), shares, "memas-e")
        axes.set(title=defence, xlabel="matches since training", xticks=range(0, FURTHER + 1, 5))
        axes.set_ylim(-0.03, 1.03)
    plots.as_percent(grid[0][0], "infantry with a cavalry teacher")
    return plots.with_legend(figure)


def escort_experiment() -> Experiment:
    level = levels.shipped(levels.TRAINING_GROUNDS[Mode.ESCORT])
    return Experiment(
        name="escort",
        setup=f"Each run trains a warband on {level.title}, a whole match in each trial, then plays {MATCHES} "
        "matches against each scripted defender. Success is the share of villagers caught, and each kind's is its "
        f"part of that. The raiders win if they catch {level.intruders} of the {level.villagers}. `untrained` is "
        f"MeMAS-E with blank minds, and `rush` runs straight at the nearest villager. MeMAS-E then plays {FURTHER} "
        "more matches against each of three defences, while its teachers are watched. The shares of matches won "
        "depend on that limit and on the defenders, so their likeness to the paper's proves little.",
        runs=4,
        trials=200,
        conditions=EscortCondition.each(level, ESCORT_CONFIG),
        tables=("runs", "curves", "defenders", "teachers"),
        claims=_claims,
        figures={"matches": matches_figure, "curves": curves_figure, "teachers": _teachers},
    )
