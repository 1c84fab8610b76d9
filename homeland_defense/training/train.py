"""Training a warband with no display."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, cast

import numpy as np

from homeland_defense.content.level import Level
from homeland_defense.content.rules import Mode, ticks
from homeland_defense.defenders.styles import FIXED_STYLES, Style, plan_for, with_habits
from homeland_defense.sim.setup import Setup
from homeland_defense.sim.warband import Warband
from homeland_defense.training.evaluate import Tactics, defence_for
from homeland_defense.training.recorded import Recording, reenactment
from memas_core.jit.compiled import kernel
from memas_core.jit.records import Floats, Ints
from memas_core.jit.rng import new_stream
from memas_core.society import Society
from memas_core.teaching.teachers import end_trial

LONGEST_TRIAL = ticks(400)  # since an endless siege has hours

_ROUND = (*FIXED_STYLES, Style.HABIT)
MIXED_COURSES = {
    # Against `counter` and `warden` most fears prove empty, so minds that met them last would heed no memory.
    Mode.SIEGE: (*tuple(Style) * 3, *_ROUND * 56),
    Mode.ESCORT: tuple(Style),
}
# Of `td_rate`, where teachers learn from all their pupils' raids. At the full rate each trial would wipe out the last.
PACE = 0.12

Sparrer = Tactics | Recording


@kernel
def _end_trial(society: Society) -> None:
    end_trial(society)


class Training:
    """A trial is one match with no newcomers, against each of `styles` in turn. A recording brings its own level.

    With no styles, it takes the mode's mixed course.
    In a mixed course most fixed plans also repeat ambushes, so that minds meet fears that are true.
    The places that raiders come to fear are kept only from recordings, whose habits are someone's own.
    A trial depends on the seed and the number of trials done, so a resumed run equals an unbroken one.
    """

    _society: Society
    _records: Ints

    def __init__(self, warband: Warband, level: Level, seed: int, styles: Sequence[Sparrer] = ()) -> None:
        styles = styles or MIXED_COURSES[level.mode]
        for ground in (level, *(style.level for style in styles if isinstance(style, Recording))):
            warband = warband.fitted(ground)
        self.kinds = tuple(dict.fromkeys(warband.kinds))
        self._level, self._seed, self._styles = level, seed, styles
        self._first_steps = int(warband.minds["steps"])
        self.cells_walked = 0  # by all raiders, in this run
        self._move_to(level, warband)

    @property
    def trials(self) -> int:
        """Done in the warband's whole life."""
        return int(self._society.tally.trials)

    @property
    def agent_steps(self) -> int:
        """Done in this run."""
        return int(self._society.tally.steps - self._first_steps)

    def warband(self) -> Warband:
        setup = self._setup
        return replace(
            setup.warband.after(setup.level, self._society, *self._records), memories=setup.memories
        )

    def run_trial(self) -> Floats:
        """Returns the share of each of `kinds` that got in, or the share of the villagers that it caught."""
        key, style = f"{self._seed}/match {self.trials}", self._styles[self.trials % len(self._styles)]
        level = style.level if isinstance(style, Recording) else self._level
        if level != self._setup.level:
            self._move_to(level, self.warband())
        if isinstance(style, Recording):
            # Its orders make sense only if the waves come from the same sides, which its seed draws.
            match, defence = self._setup.match_for(self._society, style.seed), reenactment(style)
            match.world.stream[:] = new_stream(key)
        else:
            if len(self._styles) > 1 and style in _ROUND and self.trials % 4:
                style = with_habits(plan_for(style, level, key), level, key)
            match, defence = self._setup.match_for(self._society, key), defence_for(style, level, key)
        match.world.state.plays_on = True
        if (usual := self._setup.warband.config).transmission:
            cast(Any, match.society.config).td_rate = PACE * usual.td_rate  # packed, so not frozen
        match = self._setup.play(match, LONGEST_TRIAL, defence)
        world, trained = match.world, len(self._setup.fielded)
        self.cells_walked += int(world.state.steps)
        self._records += [world.raiders[name][:trained] for name in ("raids", "wins")]
        if isinstance(style, Recording):
            self._setup.memories = self._setup.memories_after(match)
        self._society = (
            match.society if len(world.raiders) == trained else self._setup.without_reserves(match)
        )
        _end_trial(self._society)
        chances = len(world.villagers) or np.maximum(world.state.raids, 1)
        shares = dict(zip(level.rules.raiders, world.state.entered / chances, strict=False))
        return np.array([shares.get(kind, 0.0) for kind in self.kinds])

    def _move_to(self, level: Level, warband: Warband) -> None:
        self._setup = Setup(warband, level, newcomers=0)
        self._society = self._setup.society
        self._records = np.zeros((2, len(self._setup.fielded)), np.int64)  # raids and wins


def train(warband: Warband, level: Level, trials: int, seed: int, styles: Sequence[Sparrer] = ()) -> Warband:
    training = Training(warband, level, seed, styles)
    for _ in range(trials):
        training.run_trial()
    return training.warband()
