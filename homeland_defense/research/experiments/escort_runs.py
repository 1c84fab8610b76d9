"""One run of the escort experiment, which goes on to watch whom the infantry follow."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from homeland_defense.content.level import Level
from homeland_defense.content.rule_set import Weapon
from homeland_defense.defenders.styles import Plan, Step, Style
from homeland_defense.research.experiments.match_runs import MatchCondition
from homeland_defense.sim.warband import Warband
from homeland_defense.training.train import Sparrer, Training
from memas_core.experiments.runs import Run

FURTHER = 15  # matches against one defence, in which the teachers are watched
WATCHED = {"seal": "A ring of stones", "stones": "Stones along the road", "arrows": "Arrows along the road"}


def along_the_road(level: Level, weapon: Weapon) -> Plan:
    """One kind of tower alone: outwards along the house's row, then along the rows beside it."""
    offsets = np.abs(np.subtract(level.plots, level.drawn.house)).tolist()
    return tuple(Step(plot, weapon) for plot in sorted(range(len(offsets)), key=offsets.__getitem__))


def infantry_following_cavalry(warband: Warband) -> float:
    """The share of the infantry whose teacher is a rider."""
    kinds, teachers = np.array(warband.kinds), warband.minds["teacher"]
    return float(np.mean(((teachers >= 0) & (kinds[teachers] == "cavalry"))[kinds == "infantry"]))


@dataclass(frozen=True)
class EscortCondition(MatchCondition):
    published_rules: ClassVar[dict[str, str]] = {"memas-e": "memas-e-2013", "memas-c": "elite-2013"}

    def afterwards(self, warband: Warband, seed: int) -> Run:
        """The warband goes on to meet one kind of defence, match after match, and remembers."""
        if self.labels["teaching"] != "memas-e":
            return {"teachers": {}}
        table: dict[str, list[float]] = {"match": list(range(FURTHER + 1))}
        defences: tuple[Sparrer, ...] = (
            Style.SEAL,
            *(along_the_road(self.level, self.level.rules.weapon(tower)) for tower in ("stone", "arrow")),
        )
        for name, tactics in zip(WATCHED, defences, strict=True):
            training = Training(warband, self.level, seed, [tactics])
            table[name] = [infantry_following_cavalry(warband)]
            for _ in range(FURTHER):
                training.run_trial()
                table[name].append(infantry_following_cavalry(training.warband()))
        return {"teachers": table}
