"""Measuring raiders: whole matches against a defender that is no person, each from the saved minds."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from homeland_defense.content.level import Level
from homeland_defense.content.rules import Controller
from homeland_defense.defenders.scripted import Reader, scripted_defence
from homeland_defense.defenders.styles import Plan, Style
from homeland_defense.errors import GameError
from homeland_defense.match.match import Match
from homeland_defense.outside.code import Code, is_code, load
from homeland_defense.outside.defender import defence_by
from homeland_defense.outside.raiders import steering
from homeland_defense.sim.script import Script
from homeland_defense.sim.setup import Defence, Listener, Setup
from homeland_defense.sim.tick import MatchState
from homeland_defense.sim.warband import Warband

Tactics = Style | Plan | Reader | Code


@dataclass(frozen=True)
class Evaluation:
    matches: int
    raids: float  # the mean number that set out in a match
    intruders: float  # the mean
    defender_wins: float  # a share of matches
    imitated: float  # of steps
    stalled: float  # of raids
    ambush_kills: float  # a share of all kills
    by_wave: list[float]  # the share of each wave's raids that got in
    success: dict[str, float]  # of "all" raids and of each kind's; in an escort, of villagers


def tactics_named(name: str) -> Style | Code:
    """A scripted defender, or the code that `FILE.py:NAME` names, which it runs."""
    if is_code(name):
        return load(name)
    try:
        return Style.named(name)
    except ValueError:
        known = ", ".join(style.word for style in Style)
        raise GameError(
            f"There is no defender called {name!r}. Give FILE.py:NAME, or one of: {known}."
        ) from None


def defence_for(tactics: Tactics, level: Level, seed: int | str) -> Defence:
    return defence_by(tactics, level) if isinstance(tactics, Code) else scripted_defence(tactics, level, seed)


class Sparring:
    """One warband on one level, ready to meet any defender any number of times."""

    def __init__(
        self,
        warband: Warband,
        level: Level,
        steered_by: Controller | Code = Controller.MIND,
        rehearsing: bool = False,
        script: Script | None = None,
    ) -> None:
        self.warband, self.level, self.steered_by = warband, level, steered_by
        controller = Controller.OUTSIDE if isinstance(steered_by, Code) else steered_by
        self.setup = Setup(warband, level, controller=controller, rehearsing=rehearsing, script=script)

    def steering(self) -> Listener | None:
        return steering(self.steered_by, self.setup) if isinstance(self.steered_by, Code) else None

    def watched(self, seed: int, plays_on: bool = False) -> Match:
        match = Match(self.level, self.warband, seed, plays_on=plays_on, setup=self.setup)
        match.steering = self.steering()
        return match

    def play(self, tactics: Tactics, seed: int) -> MatchState:
        """To the end of its waves, even if the house falls."""
        match = self.setup.new_match(seed)
        match.world.state.plays_on = True
        defence = defence_for(tactics, self.level, seed)
        return self.setup.play(match, match.field.terms.end_tick, defence, self.steering())

    def remember(self, match: MatchState) -> MatchState:
        """Let the next match go on from this one, as against a rival."""
        setup, self.warband = self.setup, self.setup.warband_after(match)
        self.setup = Setup(self.warband, self.level, controller=setup.controller, rehearsing=setup.rehearsing)
        return match

    def evaluate(self, tactics: Tactics, seeds: Iterable[int], remember: bool = False) -> Evaluation:
        return self.summarise((self.play(tactics, seed) for seed in seeds), remember)

    def summarise(self, matches: Iterable[MatchState], remember: bool = False) -> Evaluation:
        states, waves = [], np.zeros((3, len(self.level.schedule)), np.int64)
        for match in map(self.remember, matches) if remember else matches:
            states.append(match.world.state)
            waves += [match.world.by_wave[name] for name in ("raids", "entered", "ambushed")]
        played = np.array(states)
        raids, entered = played["raids"].sum(axis=0), played["entered"].sum(axis=0)
        # In an escort, success is the share of villagers caught, and each kind's is its part of that.
        chances = len(played) * self.level.villagers
        by_kind = entered / (chances or np.maximum(raids, 1))
        return Evaluation(
            matches=len(played),
            raids=float(raids.sum() / len(played)),
            intruders=float(played["intruders"].mean()),
            defender_wins=float((played["intruders"] < self.level.intruders).mean()),
            imitated=float(played["imitated_steps"].sum() / max(1, played["steps"].sum())),
            stalled=float(played["stalled"].sum() / max(1, raids.sum())),
            ambush_kills=float(waves[2].sum() / max(1, played["felled"].sum())),
            by_wave=(waves[1] / np.maximum(waves[0], 1)).tolist(),
            success={"all": float(played["intruders"].sum() / (chances or max(1, raids.sum())))}
            | {kind.word: float(by_kind[kind]) for kind in self.level.kinds},
        )


def match_seeds(seed: int, matches: int) -> range:
    """Neighbouring seeds share no match."""
    return range(seed * 1_000_003, seed * 1_000_003 + matches)
