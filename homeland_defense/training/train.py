"""Training a warband with no display."""

import random
from collections.abc import Sequence

import numpy as np

from homeland_defense.content.level import Level
from homeland_defense.content.rules import Controller, Mode, ticks
from homeland_defense.defenders.styles import Style
from homeland_defense.sim.setup import Defence, Setup
from homeland_defense.sim.state.world import State
from homeland_defense.sim.tick import MatchState, run_trial
from homeland_defense.sim.warband import Warband
from homeland_defense.training.evaluate import Tactics, defence_for
from homeland_defense.training.recorded import Recording, reenactment
from memas_core.jit.compiled import kernel
from memas_core.jit.records import Floats
from memas_core.jit.rng import new_stream
from memas_core.society import Society, with_room_for
from memas_core.teaching.teachers import end_trial

TRIALS_PER_MATCH = 4  # layouts taken from one scripted match, one from each quarter
LONGEST_STAGING = ticks(600)  # of that match, since an endless one has hours

Sparrer = Tactics | Recording


@kernel
def _raid(match: MatchState) -> None:
    run_trial(match, match.field.terms.all_entries, match.field.terms.drill_rate)


@kernel
def _end_trial(society: Society) -> None:
    end_trial(society)


class Training:
    """Trials against the towers that scripted defenders put up in matches against rushing raiders.

    In an escort, a trial is a whole match against a defender's building and leading.
    Each of `styles` takes a match in turn. A recording brings its own level.
    A trial depends on the seed and the number of trials done, so a resumed run equals an unbroken one.
    """

    _match: MatchState
    _moments: list[int]

    def __init__(
        self, warband: Warband, level: Level, seed: int, styles: Sequence[Sparrer] = tuple(Style)
    ) -> None:
        for ground in (level, *(style.level for style in styles if isinstance(style, Recording))):
            warband = warband.fitted(ground)
        self.kinds = tuple(dict.fromkeys(warband.kinds))
        self._level, self._seed, self._styles = level, seed, styles
        self._first_steps, self._staged = int(warband.minds["steps"]), -1
        self._setup = Setup(warband, level, newcomers=0)
        self._society = self._setup.society
        self._records = np.zeros((2, len(self._setup.fielded)), np.int64)  # raids and wins

    @property
    def trials(self) -> int:
        """Done in the warband's whole life."""
        return int(self._society.tally.trials)

    @property
    def agent_steps(self) -> int:
        """Done in this run."""
        return int(self._society.tally.steps - self._first_steps)

    def warband(self) -> Warband:
        return self._setup.warband.after(self._setup.level, self._society, *self._records)

    def run_trial(self) -> Floats:
        """Returns the share of each of the warband's kinds that got in, or of the villagers that it caught."""
        if self._level.mode == Mode.ESCORT:
            match = self._setup_match(self.trials)
            match = self._setup.play(match, match.field.terms.end_tick, self._defence)
            world, chances = match.world, np.array(len(match.world.villagers))
        else:
            number, quarter = divmod(self.trials, TRIALS_PER_MATCH)
            if number != self._staged:
                self._stage_match(number)
            match = self._match._replace(society=self._society)
            match = self._match = self._setup.play(match, self._moments[quarter], self._defence)
            stream, raiders = new_stream(self._seed, "trial", self.trials), match.rehearsal.raiders.copy()
            world = match.rehearsal._replace(state=State.one(), stream=stream, raiders=raiders)
            room = len(raiders) * (match.field.terms.stall_steps + 1)
            match = match._replace(rehearsal=world, society=with_room_for(match.society, room))
            _raid(match)
            chances = np.maximum(world.state.raids, 1)
        self._society = match.society
        self._records += [world.raiders[name][: self._records.shape[1]] for name in ("raids", "wins")]
        _end_trial(self._society)
        shares = dict(zip(self._setup.level.rules.raiders, world.state.entered / chances, strict=False))
        return np.array([shares.get(kind, 0.0) for kind in self.kinds])

    def _setup_match(self, number: int) -> MatchState:
        key, style = f"{self._seed}/match {number}", self._styles[number % len(self._styles)]
        level = style.level if isinstance(style, Recording) else self._level
        if level != self._setup.level:
            self._setup = Setup(self.warband(), level, newcomers=0)
            self._society = self._setup.society
            self._records = np.zeros((2, len(self._setup.fielded)), np.int64)
        if isinstance(style, Recording):
            # Its orders make sense only if the waves come from the same sides, which its seed draws.
            match = self._setup.match_for(self._society, style.seed)
            match.world.stream[:] = new_stream(key)
            self._defence: Defence = reenactment(style)
        else:
            match, self._defence = self._setup.match_for(self._society, key), defence_for(style, level, key)
        match.world.state.plays_on = True
        return match

    def _stage_match(self, number: int) -> None:
        self._staged, self._match = number, self._setup_match(number)
        field, world = self._match[:2]
        world.raiders["controller"], world.state.thinking = Controller.RUSH, False
        chance, first = random.Random(f"{self._seed}/match {number}"), int(field.waves[0].tick)
        span = (min(field.terms.end_tick, first + LONGEST_STAGING) - first) / TRIALS_PER_MATCH
        self._moments = [
            first + int(span * (quarter + chance.random())) for quarter in range(TRIALS_PER_MATCH)
        ]


def train(
    warband: Warband, level: Level, trials: int, seed: int, styles: Sequence[Sparrer] = tuple(Style)
) -> Warband:
    training = Training(warband, level, seed, styles)
    for _ in range(trials):
        training.run_trial()
    return training.warband()
