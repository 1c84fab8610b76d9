"""What the raiders believe of each plot, read from their own beliefs. Nothing here changes a match."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from homeland_defense.content.rule_set import Kind
from homeland_defense.match.match import Match
from homeland_defense.match.places import Plot
from homeland_defense.sim.battle.memory import FAINT, SURE
from homeland_defense.sim.state.field import DECOY, NONE
from memas_core.jit.records import Ints


class Fear(NamedTuple):
    plot: Plot
    missile: str
    holders: dict[Kind, int]  # how many of each kind hold it; a kind with none is left out
    share: float  # of all the raiders
    strength: float  # from 0 to 1, on average among those who hold it
    empty: bool  # nothing that shoots stands there now
    since: int  # the tick of the latest fall there that any of them knows of

    @property
    def raiders(self) -> int:
        return sum(self.holders.values())


class ExposedDecoy(NamedTuple):
    plot: Plot
    holders: dict[Kind, int]  # how many of each kind take whatever stands there for a decoy
    share: float
    standing: bool  # a decoy is still there; if not, they will walk into whatever has taken its place

    @property
    def raiders(self) -> int:
        return sum(self.holders.values())


def fears(match: Match) -> list[Fear]:
    """The most widely held first. A plot that some fear for one missile and some for another comes twice."""
    world, field, missiles = match.state.world, match.state.field, match.level.rules.missiles
    beliefs, found = np.asarray(world.beliefs), []
    for plot, holders in _holders(beliefs["dread"] >= FAINT):
        held, weapon = beliefs[:, plot].take(holders), _weapon_on(match, plot)
        empty = weapon == NONE or not field.arms["shoots"][weapon]
        for missile in sorted(set(held["missile"].tolist())):
            these = held["missile"] == missile
            strength = float(held["dread"][these].sum() / these.sum()) / SURE
            count, since = _count(match, holders[these]), int(held["since"][these].max())
            found.append(Fear(match.plots[plot], missiles[missile], *count, strength, empty, since))
    return sorted(found, key=lambda fear: -fear.share)


def exposed_decoys(match: Match) -> list[ExposedDecoy]:
    """The plots on which some raiders know that they saw a decoy, the most widely known first."""
    roles, found = match.state.field.arms["role"], []
    for plot, holders in _holders(np.asarray(match.state.world.beliefs)["dread"] <= -FAINT):
        weapon = _weapon_on(match, plot)
        standing = bool(weapon != NONE and roles[weapon] == DECOY)
        found.append(ExposedDecoy(match.plots[plot], *_count(match, holders), standing))
    return sorted(found, key=lambda decoy: -decoy.share)


def _holders(held: np.ndarray) -> Iterator[tuple[int, Ints]]:
    for plot in np.flatnonzero(held.any(axis=0)).tolist():
        yield plot, np.flatnonzero(held[:, plot])


def _count(match: Match, raiders: Ints) -> tuple[dict[Kind, int], float]:
    kinds = match.state.world.raiders["kind"]
    counts = enumerate(np.bincount(kinds.take(raiders)).tolist())
    return {match.level.rules.kinds[kind]: n for kind, n in counts if n}, len(raiders) / len(kinds)


def _weapon_on(match: Match, plot: int) -> int:
    world = match.state.world
    return NONE if world.slots[plot] == NONE else int(world.towers["weapon"][world.slots[plot]])
