"""Training a warband with no display."""

import random
from collections.abc import Sequence
from functools import partial

import numpy as np

from homeland_defense.content.level import Level
from homeland_defense.content.rules import Mode, ticks
from homeland_defense.defenders.scripted import defend, new_defender
from homeland_defense.defenders.styles import Plan, Style
from homeland_defense.sim.setup import with_room, world_for
from homeland_defense.sim.state.field import field_of
from homeland_defense.sim.state.world import State
from homeland_defense.sim.tick import Siege, run_trial
from homeland_defense.sim.warband import Warband
from homeland_defense.training.recorded import Recording, reenact
from memas_core.jit.compiled import kernel
from memas_core.jit.records import Floats
from memas_core.jit.rng import new_stream
from memas_core.teaching.teachers import end_trial

TRIALS_PER_MATCH = 4  # layouts taken from one scripted match, one from each quarter
LONGEST_STAGING = ticks(600)  # of that match, since an endless one has hours

Defence = Style | Plan | Recording


@kernel
def _trial(siege: Siege) -> None:
    field, world, drill, society = siege.field, siege.world, siege.drill, siege.society
    if not field.terms.escort:
        run_trial(field, world, drill, society, field.terms.all_entries, field.terms.drill_rate)
    end_trial(society)


class Training:
    """Trials against the towers that scripted defenders put up in matches against rushing raiders.

    In an escort, a trial is a whole match against a defender's building and leading.
    Each of `styles` takes a match in turn. A recording brings its own level.
    A trial depends on the seed and the number of trials done, so a resumed run equals an unbroken one.
    """

    def __init__(
        self, warband: Warband, level: Level, seed: int, styles: Sequence[Defence] = tuple(Style)
    ) -> None:
        for ground in {level, *(style.level for style in styles if isinstance(style, Recording))}:
            ground.admit(warband.mode)
        self._start, self._level, self._seed, self._styles = warband, level, seed, styles
        field, society = field_of(level), warband.mustered()
        self._siege = Siege(field, world_for(field, society, seed), world_for(field, society, seed), society)
        self._match: int | None = None

    @property
    def trials(self) -> int:
        """Done in the warband's whole life."""
        return int(self._siege.society.tally.trials)

    @property
    def agent_steps(self) -> int:
        """Done in this run."""
        return int(self._siege.society.tally.steps - self._start.minds["steps"])

    def warband(self) -> Warband:
        raiders = self._siege.drill.raiders
        return self._start.after(self._siege.society, raiders["raids"], raiders["wins"])

    def run_trial(self) -> Floats:
        """Returns the share of each Kind that got in, or the share of the villagers that it caught."""
        if self._level.mode == Mode.ESCORT:
            return self._hunt()
        match, quarter = divmod(self.trials, TRIALS_PER_MATCH)
        if match != self._match:
            self._stage_match(match)
        siege = self._siege = with_room(self._defend(self._siege, until=self._moments[quarter]))
        drill = siege.drill._replace(state=State.one(), stream=new_stream(self._seed, "trial", self.trials))
        _trial(siege._replace(drill=drill))
        return drill.state.entered / np.maximum(drill.state.raids, 1)

    def _hunt(self) -> Floats:
        key, style = f"{self._seed}/match {self.trials}", self._styles[self.trials % len(self._styles)]
        _, _, drill, society = self._siege
        if isinstance(style, Recording):
            # Its orders make sense only if the parties come to the same gates, which its seed draws.
            field, play = field_of(style.level), partial(reenact, recording=style)
            world = world_for(field, society, style.seed)._replace(stream=new_stream(key))
        else:
            defender = new_defender(style, self._level, key)
            field, play = field_of(self._level), partial(defend, defender=defender)
            world = world_for(field, society, key)
        self._siege = play(Siege(field, world, drill, society), until=field.terms.end_tick)
        _trial(self._siege)
        for record in ("raids", "wins"):
            drill.raiders[record] += world.raiders[record]
        return world.state.entered / len(world.villagers)

    def _stage_match(self, match: int) -> None:
        key, style = f"{self._seed}/match {match}", self._styles[match % len(self._styles)]
        field, _, drill, society = self._siege
        if isinstance(style, Recording):
            field, end, self._defend = field_of(style.level), style.ticks, partial(reenact, recording=style)
            drill = world_for(field, society, key)._replace(raiders=drill.raiders)
        else:
            defender = new_defender(style, self._level, key)
            end, self._defend = field.terms.end_tick, partial(defend, defender=defender)
        world = world_for(field, society, key)
        world.state.rushing = True
        self._match, self._siege = match, Siege(field, world, drill, society)
        chance, first = random.Random(key), int(field.waves[0].tick)
        span = max(0, min(end, first + LONGEST_STAGING) - first) / TRIALS_PER_MATCH
        self._moments = [
            first + int(span * (quarter + chance.random())) for quarter in range(TRIALS_PER_MATCH)
        ]


def train(
    warband: Warband, level: Level, trials: int, seed: int, styles: Sequence[Defence] = tuple(Style)
) -> Warband:
    training = Training(warband, level, seed, styles)
    for _ in range(trials):
        training.run_trial()
    return training.warband()
