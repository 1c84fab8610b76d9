"""A level: its map, purse and waves, checked so that compiled code can trust every number."""

from functools import cached_property
from typing import Annotated, Any, Self

import numpy as np
from pydantic import AliasChoices, BaseModel, ConfigDict, Field, field_validator, model_validator

from homeland_defense.errors import GameError
from homeland_defense.sim.drawn_map import DrawnMap, read_map
from homeland_defense.sim.rules import Mode
from homeland_defense.sim.terrain import Terrain
from memas_core.records import Ints

VERSION = 1
MOST_WAVES = 720
MOST_VILLAGERS = 500
MOST_ESCORT_PLOTS = 15 * 15  # an escort keeps the walk between every two cells
Entries = tuple[Annotated[int, Field(ge=1, le=9)], ...]
Percent = Annotated[int, Field(ge=0, le=100)]
Gold = Annotated[int, Field(ge=0, le=100_000)]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, coerce_numbers_to_str=True)


class Purse(_Part):
    start: Gold = 300
    per_minute: Gold = 90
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


class Level(_Part):
    version: int = Field(VERSION, ge=1)
    name: str = Field("", description="its file's name")
    title: str = Field(min_length=1, max_length=40)
    brief: str = Field("", max_length=400)
    map: str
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

    @model_validator(mode="after")
    def _waves_fit(self) -> Self:
        if sum(wave.repeat for wave in self.waves) > MOST_WAVES:
            raise ValueError(f"there are more than {MOST_WAVES} waves")
        for wave in self.waves:
            if missing := {*wave.entries, *wave.gates} - set(self.drawn.entries):
                raise ValueError(f"a wave comes from entry {min(missing)}, which is not on the map")
        return self

    @model_validator(mode="after")
    def _villagers_fit(self) -> Self:
        if self.mode == Mode.SIEGE:
            if any(wave.villagers or wave.gates for wave in self.waves):
                raise ValueError("villagers and gates need `mode: escort`")
        elif not all(wave.villagers and wave.gates for wave in self.waves):
            raise ValueError("each wave of an escort needs its `villagers` and their `gates`")
        elif not all(map(self.entries_of, self.waves)):
            raise ValueError("every entry is a gate, so raiders have none to come from")
        elif self.terrain.size > MOST_ESCORT_PLOTS:
            raise ValueError(
                f"an escort's map has at most {MOST_ESCORT_PLOTS} plots, not {self.terrain.size}"
            )
        elif self.villagers > MOST_VILLAGERS:
            raise ValueError(f"there are more than {MOST_VILLAGERS} villagers")
        elif self.intruders > self.villagers:
            raise ValueError(f"`captives` must be at most the number of villagers, {self.villagers}")
        elif self.endless:
            raise ValueError("an escort cannot be endless")
        return self

    def entries_of(self, wave: Wave) -> set[int]:
        """Where a wave's raiders may come from."""
        gates = {gate for other in self.waves for gate in other.gates}
        return set(wave.entries) or set(self.drawn.entries) - gates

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
        return [(int(row), int(column)) for row, column in np.argwhere(self.terrain == Terrain.PLOT)]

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
