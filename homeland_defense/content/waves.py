"""A level's waves, and what can be wrong with them."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from homeland_defense.content.drawn_map import read_map
from homeland_defense.content.faults import Place
from homeland_defense.content.rule_set import Name, Part
from homeland_defense.content.rules import Mode

MOST_WAVES = 720
MOST_RAIDERS = 1000  # in a wave
MOST_HOURS = 6
MOST_VILLAGERS = 500

Entries = tuple[Annotated[int, Field(ge=1, le=9)], ...]
Percent = Annotated[int, Field(ge=0, le=100)]
Bounds = Annotated[
    tuple[Percent, Percent],
    BeforeValidator(lambda share: share if isinstance(share, list | tuple) else (share, share)),
    AfterValidator(lambda bounds: (min(bounds), max(bounds))),
]


class Wave(Part):
    raiders: int = Field(20, ge=1, le=MOST_RAIDERS)
    sides: int = Field(2, ge=1, le=9, description="how many entries it comes from, drawn by the seed")
    entries: Entries = Field((), description="those to draw from; if none, all but the gates")
    villagers: int = Field(0, ge=0, le=20, description="in an escort, the party that sets out with it")
    gates: Entries = Field((), description="the entries from which the party's is drawn")
    mix: dict[Name, Bounds] = Field({}, description="each kind's percentage follows its success within these")
    cavalry: Bounds = Field((25, 75), description="short for a mix of cavalry and infantry")
    spread: float = Field(8.0, ge=1, le=60, description="seconds that it takes to set out")
    gap: float = Field(26.0, ge=12, le=600, description="seconds until the next wave, or the end")
    repeat: int = Field(1, ge=1, le=MOST_WAVES)
    growth: float = Field(0.0, ge=0, le=100, description="more raiders with each repeat")

    @property
    def shares(self) -> dict[str, tuple[int, int]]:
        """The least and the greatest percentage of each kind."""
        least, most = self.cavalry
        return self.mix or {"cavalry": (least, most), "infantry": (100 - most, 100 - least)}

    def raiders_in(self, repeat: int) -> int:
        return self.raiders + int(self.growth * repeat)


def gates_of(waves: tuple[Wave, ...]) -> set[int]:
    return {gate for wave in waves for gate in wave.gates}


def wave_faults(waves: tuple[Wave, ...], sound: dict[str, Any]) -> Iterator[tuple[Place, str]]:
    """`sound` has the level's other keys, but for those with mistakes of their own."""
    drawn = set(read_map(sound["map"]).entries) if "map" in sound else None
    only_gates, rules = drawn is not None and drawn <= gates_of(waves), sound.get("rules")
    for number, wave in enumerate(waves):
        for key, entries in ("entries", wave.entries), ("gates", wave.gates):
            if drawn and (missing := set(entries) - drawn):
                yield (number, key), f"entry {min(missing)} is not on the map"
        if sound.get("mode") == Mode.SIEGE and (wave.villagers or wave.gates):
            yield (number,), "villagers and gates need `mode: escort`"
        elif sound.get("mode") == Mode.ESCORT and not (wave.villagers and wave.gates):
            yield (number,), "each wave of an escort needs its `villagers` and their `gates`"
        elif only_gates and not wave.entries:
            yield (number,), "every entry is a gate, so raiders have none to come from"
        least, most = map(sum, zip(*wave.shares.values(), strict=True))
        if not least <= 100 <= most:
            yield (number, "mix"), f"the mix comes to {least if least > 100 else most}%, and must allow 100%"
        for kind in wave.shares.keys() - rules.raiders.keys() if rules else ():
            yield (
                (number, "mix"),
                f"there is no kind called {kind}; there are {', '.join(sound['rules'].raiders)}",
            )
        if rules and rules.whole_waves and (last := wave.raiders_in(wave.repeat - 1)) > MOST_RAIDERS:
            yield (number, "growth"), f"it grows to {last:,} raiders, and a wave has at most {MOST_RAIDERS:,}"
    yield from (((), excess) for excess in _excesses(waves, sound))


def _excesses(waves: tuple[Wave, ...], sound: dict[str, Any]) -> Iterator[str]:
    villagers = sum(wave.villagers * wave.repeat for wave in waves)
    if sum(wave.repeat for wave in waves) > MOST_WAVES:
        yield f"there are more than {MOST_WAVES} waves"
    elif sum(wave.gap * wave.repeat for wave in waves) > MOST_HOURS * 3600:
        yield f"they last more than {MOST_HOURS} hours"
    if villagers > MOST_VILLAGERS:
        yield f"there are more than {MOST_VILLAGERS} villagers"
    elif sound.get("mode") == Mode.ESCORT and 0 < villagers < sound.get("intruders", 0):
        yield f"`captives` must be at most the number of villagers, {villagers}"
