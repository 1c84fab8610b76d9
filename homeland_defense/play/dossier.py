"""What a saved warband expects of the player, worked out in a job. Menus import this, so kernels come late."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from homeland_defense.content.level import Level
from homeland_defense.content.rules import Mode
from homeland_defense.storage import levels

BEST = 3


class Notable(NamedTuple):
    name: str
    kind: str
    pupils: int  # 0 for one who is no captain
    wins: int  # in its whole life, training included
    raids: int


class FearedPlace(NamedTuple):
    plot: tuple[int, int]
    missile: str
    raiders: int
    where: str


class Trust(NamedTuple):
    """Of the missile that a kind heeds most when scouts report it."""

    kind: str
    missile: str
    shares: dict[str, float]  # by source: how much of a route's worth its warning takes off


class Outlook(NamedTuple):
    """On one level."""

    key: str  # as its matches are stored
    level: Level
    fears: list[FearedPlace]
    trust: list[Trust]


def study_brain(path: Path, played: Sequence[str]) -> Iterator[list[Notable] | Outlook]:
    """Yields its notable raiders, and then its outlook on each level that it remembers or that is `played`."""
    from homeland_defense.match.fears import fears
    from homeland_defense.match.match import Match
    from homeland_defense.match.places import where
    from homeland_defense.match.trust import trust
    from homeland_defense.sim.battle.captains import LEAST_PUPILS
    from homeland_defense.sim.memories import of_level
    from homeland_defense.storage.brains import load_brain

    warband = load_brain(path).warband
    roll = warband.roll()
    pupils = Counter(raider.teacher for raider in roll)
    teachers = sorted((r for r in roll if pupils[r.name] >= LEAST_PUPILS), key=lambda r: pupils[r.name])
    captains = [*{raider.kind: raider for raider in teachers}.values()]
    best = sorted((r for r in roll if r not in captains), key=lambda r: -r.wins / max(1, r.raids))[:BEST]
    yield [
        Notable(r.name, r.kind, pupils[r.name] * (r in captains), r.wins, r.raids) for r in captains + best
    ]

    known = [
        level
        for level in _levels(warband.mode)
        if levels.key_of(level) in played or len(of_level(warband.memories, level))
    ]
    for level in known or [levels.shipped(levels.DEFAULTS[warband.mode])]:
        match = Match(level, warband, 0)
        feared = [FearedPlace(f.plot, f.missile, f.raiders, where(level, f.plot)) for f in fears(match)]
        trusted: dict[tuple[str, str], dict[str, float]] = {}
        for hint, share in trust(match).items():
            trusted.setdefault((hint.kind.word, hint.missile), {})[hint.source] = share
        rising = sorted(trusted.items(), key=lambda item: item[1]["scouting"])
        keenest = {kind: Trust(kind, missile, shares) for (kind, missile), shares in rising}
        own = [
            keenest[kind.word] for kind in level.kinds if kind.word in keenest and kind.word in warband.kinds
        ]
        yield Outlook(levels.key_of(level), level, feared, own)


def _levels(mode: Mode) -> list[Level]:
    own = (listed.level for listed in levels.own_levels() if listed.level)
    return [level for level in (*map(levels.shipped, levels.SHIPPED), *own) if level.mode == mode]
