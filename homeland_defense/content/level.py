"""A level: its map, purse and waves, checked so that compiled code can trust every number."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import AliasChoices, Field, ValidationInfo, field_serializer, field_validator

from homeland_defense.content.drawn_map import DrawnMap, read_map
from homeland_defense.content.faults import Faults
from homeland_defense.content.rule_set import (
    FIRST,
    Kind,
    Name,
    Part,
    RuleSet,
    Weapon,
    laid_over,
    shipped_rules,
)
from homeland_defense.content.rules import Mode
from homeland_defense.content.waves import MOST_WAVES, Percent, Wave, gates_of, wave_faults
from homeland_defense.errors import GameError
from memas_core.jit.records import Ints

VERSION = 2
MOST_ESCORT_PLOTS = 15 * 15  # an escort keeps the walk between every two cells
Gold = Annotated[int, Field(ge=0, le=100_000)]


class Purse(Part):
    start: Gold = 600
    per_minute: Gold = 60
    bounty: Gold = 1
    early_call: Gold = Field(1, description="for each second gained")


class Level(Part):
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
    rules: RuleSet = Field(default_factory=shipped_rules, description="a set's name, or changes to one")
    towers: tuple[Name, ...] = Field(("arrow", "stone"), min_length=1, max_length=9, validate_default=True)
    upgrades: bool = True
    captains: bool = Field(False, description="the teachers with most pupils march under banners")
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

    @field_validator("towers")
    @classmethod
    def _can_be_built(cls, towers: tuple[str, ...], sound: ValidationInfo) -> tuple[str, ...]:
        towers, rules = tuple(dict.fromkeys(towers)), sound.data.get("rules")
        known = [name for name, arms in rules.towers.items() if not arms.upgrade_of] if rules else towers
        if unknown := [name for name in towers if name not in known]:
            raise ValueError(f"there is no tower called {unknown[0]}; there are {', '.join(known)}")
        return towers

    @field_validator("endless")
    @classmethod
    def _can_be_endless(cls, endless: bool, sound: ValidationInfo) -> bool:
        if endless and sound.data.get("mode") == Mode.ESCORT:
            raise ValueError("an escort cannot be endless")
        return endless

    @field_validator("waves")
    @classmethod
    def _waves_fit(cls, waves: tuple[Wave, ...], sound: ValidationInfo) -> tuple[Wave, ...]:
        if faults := [*wave_faults(waves, sound.data)]:
            raise Faults(faults)
        return waves

    @field_serializer("rules")
    def _written_out(self, rules: RuleSet) -> dict[str, Any]:
        return rules.written_out()

    @classmethod
    def stored(cls, keys: Mapping[str, Any]) -> Self:
        """As a replay or a study keeps it. One that names no rules was stored under the first."""
        return cls.model_validate({"rules": FIRST, **keys})

    def but(self, **changes: Any) -> Self:
        """A checked copy. Nested keys, such as those of `rules`, are changed one by one."""
        return self.model_validate(laid_over(self._keys(), changes))

    def under(self, rules: str) -> Self:
        """The same level under a shipped rule set, in place of its own rules."""
        return self.model_validate(self._keys() | {"rules": rules})

    def _keys(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in type(self).model_fields} | self.model_dump(mode="json")

    def __hash__(self) -> int:
        return hash((self.name, self.map))

    @cached_property
    def kinds(self) -> tuple[Kind, ...]:
        """Those that its waves name. `rules.kinds` has them all, by number."""
        return tuple(
            kind for kind in self.rules.kinds if any(kind.word in wave.shares for wave in self.waves)
        )

    @cached_property
    def offered(self) -> tuple[Weapon, ...]:
        """What can be built here. `rules.weapons` has every tower and upgrade, by number."""
        return tuple(map(self.rules.weapon, self.towers))

    @cached_property
    def weapons(self) -> tuple[Weapon, ...]:
        """Each tower on offer, followed by the upgrades that it can take here."""
        return tuple(w for tower in self.offered for w in (tower, *(tower.upgrades if self.upgrades else ())))

    def entries_of(self, wave: Wave) -> set[int]:
        """Where a wave's raiders may come from."""
        return set(wave.entries) or set(self.drawn.entries) - gates_of(self.waves)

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
                spread = min(wave.spread, wave.gap) if self.rules.whole_waves else wave.spread
                once = {"raiders": wave.raiders_in(repeat), "repeat": 1, "spread": spread}
                schedule.append((second, wave.model_copy(update=once)))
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
