"""A level: its map, purse and waves, checked so that compiled code can trust every number."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import AliasChoices, BaseModel, ConfigDict, Field, ValidationInfo, field_validator

from homeland_defense.content.drawn_map import DrawnMap, read_map
from homeland_defense.content.faults import Faults, Place
from homeland_defense.content.rules import Mode
from homeland_defense.errors import GameError
from memas_core.jit.records import Ints

VERSION = 1
MOST_WAVES = 720
MOST_HOURS = 6
MOST_VILLAGERS = 500
MOST_ESCORT_PLOTS = 15 * 15  # an escort keeps the walk between every two cells
Entries = tuple[Annotated[int, Field(ge=1, le=9)], ...]
Percent = Annotated[int, Field(ge=0, le=100)]
Gold = Annotated[int, Field(ge=0, le=100_000)]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, coerce_numbers_to_str=True)


class Purse(_Part):
    start: Gold = 600
    per_minute: Gold = 60
    bounty: Gold = 1
    early_call: Gold = Field(1, description="for each second gained")


class Wave(_Part):
    raiders: int = Field(20, ge=1, le=1000)
    sides: int = Field(2, ge=1, le=9, description="how many entries it comes from, drawn by the seed")
    entries: Entries = Field((), description="those to draw from; if none, all but the gates")
    villagers: int = Field(0, ge=0, le=20, description="in an escort, the party that sets out with it")
    gates: Entries = Field((), description="the entries from which the party's is drawn")
    cavalry: tuple[Percent, Percent] = Field(
        (25, 75), description="the mix follows success within these bounds"
    )
    spread: float = Field(8.0, ge=1, le=60, description="seconds that it takes to set out")
    gap: float = Field(26.0, ge=12, le=600, description="seconds until the next wave, or the end")
    repeat: int = Field(1, ge=1, le=MOST_WAVES)
    growth: float = Field(0.0, ge=0, le=100, description="more raiders with each repeat")

    @field_validator("cavalry", mode="before")
    @classmethod
    def _one_share(cls, share: Any) -> Any:
        return share if isinstance(share, list | tuple) else (share, share)

    @field_validator("cavalry")
    @classmethod
    def _ordered(cls, bounds: tuple[int, int]) -> tuple[int, int]:
        return min(bounds), max(bounds)


def _gates(waves: tuple[Wave, ...]) -> set[int]:
    return {gate for wave in waves for gate in wave.gates}


def _wave_faults(waves: tuple[Wave, ...], sound: dict[str, Any]) -> Iterator[tuple[Place, str]]:
    drawn = set(read_map(sound["map"]).entries) if "map" in sound else None
    only_gates = drawn is not None and drawn <= _gates(waves)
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


class Level(_Part):
    version: int = Field(VERSION, ge=1)
    name: str = Field("", description="its file's name")
    title: str = Field(min_length=1, max_length=40)
    brief: str = Field("", max_length=400)
    map: str
    land: Literal["lowlands", "fens", "highlands"] = "lowlands"
    mode: Mode = Mode.SIEGE
    intruders: int = Field(
        100,
        ge=1,
        le=100_000,
        validation_alias=AliasChoices("intruders", "captives"),
        description="the match is lost when so many raiders have entered, or villagers been caught",
    )
    stars: tuple[Percent, Percent] = Field(
        (90, 75), description="shares of that to stay within for 2 and 3 stars"
    )
    gold: Purse = Purse()
    upgrades: bool = True
    newcomers: int = Field(20, ge=0, le=1000, description="blank minds that join the warband for a match")
    endless: bool = False
    tutorial: bool = False
    first_wave: float = Field(14.0, ge=1, le=600, description="seconds")
    waves: tuple[Wave, ...] = Field(min_length=1, max_length=MOST_WAVES)

    @field_validator("version")
    @classmethod
    def _known(cls, version: int) -> int:
        if version > VERSION:
            raise ValueError("this level was made for a newer release of the game")
        return version

    @field_validator("map")
    @classmethod
    def _readable(cls, drawing: str) -> str:
        read_map(drawing)
        return drawing

    # These see the keys above them that were sound, so that one mistake hides no other.

    @field_validator("mode")
    @classmethod
    def _map_fits(cls, mode: Mode, sound: ValidationInfo) -> Mode:
        plots = read_map(sound.data["map"]).terrain.size if "map" in sound.data else 0
        if mode == Mode.ESCORT and plots > MOST_ESCORT_PLOTS:
            raise ValueError(f"an escort's map has at most {MOST_ESCORT_PLOTS} plots, not {plots}")
        return mode

    @field_validator("endless")
    @classmethod
    def _can_be_endless(cls, endless: bool, sound: ValidationInfo) -> bool:
        if endless and sound.data.get("mode") == Mode.ESCORT:
            raise ValueError("an escort cannot be endless")
        return endless

    @field_validator("waves")
    @classmethod
    def _waves_fit(cls, waves: tuple[Wave, ...], sound: ValidationInfo) -> tuple[Wave, ...]:
        if faults := [
            *_wave_faults(waves, sound.data),
            *(((), fault) for fault in _excesses(waves, sound.data)),
        ]:
            raise Faults(faults)
        return waves

    def entries_of(self, wave: Wave) -> set[int]:
        """Where a wave's raiders may come from."""
        return set(wave.entries) or set(self.drawn.entries) - _gates(self.waves)

    def admit(self, trained: Mode, name: str = "") -> None:
        """Raises GameError for minds of the other mode, whose memes would mean nothing here."""
        if trained != self.mode:
            raise GameError(
                f"{f'The brain {name}' if name else 'This brain'} was trained for {trained.word} mode, "
                f"but {self.name or self.title} is a level for {self.mode.word} mode."
            )

    @property
    def villagers(self) -> int:
        return sum(wave.villagers * wave.repeat for wave in self.waves)

    @property
    def drawn(self) -> DrawnMap:
        return read_map(self.map)

    @property
    def terrain(self) -> Ints:
        """[row, column] of Terrain"""
        return self.drawn.terrain

    @property
    def plots(self) -> list[tuple[int, int]]:
        """Where towers can stand, as (row, column)."""
        return list(self.drawn.plots)

    @cached_property
    def schedule(self) -> list[tuple[float, Wave]]:
        """Each wave with the second at which it sets out, repeats written out."""
        second, schedule = self.first_wave, []
        for wave in self.waves:
            for repeat in range(wave.repeat):
                raiders = wave.raiders + int(wave.growth * repeat)
                schedule.append((second, wave.model_copy(update={"raiders": raiders, "repeat": 1})))
                second += wave.gap
        return schedule

    @property
    def seconds(self) -> float:
        """The player wins if the house still stands after so long."""
        start, last = self.schedule[-1]
        return start + last.gap

    @property
    def raids(self) -> int:
        return sum(wave.raiders for _, wave in self.schedule)

    @property
    def summary(self) -> str:
        if self.mode == Mode.ESCORT:
            return f"escort, {len(self.schedule)} parties, {self.villagers} villagers, lost at {self.intruders} caught"
        minutes, seconds = divmod(round(self.seconds), 60)
        length = f"{len(self.schedule)} waves, {self.raids} raids, {minutes}:{seconds:02}"
        return f"{'endless' if self.endless else length}, falls at {self.intruders}"

    def stars_for(self, intruders: int) -> int:
        if intruders >= self.intruders:
            return 0
        return 1 + sum(100 * intruders <= share * self.intruders for share in self.stars)
