"""A rule set: the raider kinds, the towers and the numbers of a match, checked so that kernels can trust them."""

import re
from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from importlib import resources
from typing import Annotated, Any, Literal, Self

import yaml
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from homeland_defense.content.faults import Faults, Place, as_key
from homeland_defense.content.rules import FULL_HEALTH, Mode, Role

FIRST, STANDARD = SHIPPED = "first", "standard"
MOST_KINDS = 8
MOST_MISSILES = 6
MOST_TOWERS = 32  # upgrades included


def _checked_name(typed: str) -> str:
    if not re.fullmatch(r"\w{1,24}", name := as_key(typed)):
        raise ValueError("a name has 1 to 24 letters, digits or underscores")
    return name


Name = Annotated[str, AfterValidator(_checked_name)]
Title = Annotated[str, Field(min_length=1, max_length=24)]
Share = Annotated[float, Field(ge=0, le=1)]


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, coerce_numbers_to_str=True)


class Body(Part):
    """A kind of raider."""

    title: Title
    one: Title = Field("a raider", description="what a sentence calls one of them")
    many: Title | None = Field(None, description="and several, if not the kind's name")
    blurb: str = Field("", max_length=160)
    look: Name = Field("infantry", description="the shipped pictures and sounds that show it")
    speed: float = Field(ge=0.5, le=5, description="cells a second")
    armour: Share = Field(description="this and agility are what MeMAS-E compares; they stop no hit")
    agility: Share
    wades: bool = Field(False, description="it crosses deep water in a siege")
    chops: int = Field(10, ge=1, le=10_000, description="the health that it takes off a palisade each second")
    shields: dict[Name, Share] = Field(
        {}, description="the chance that it stops a missile aimed at a comrade near it"
    )


class Arms(Part):
    """A tower, another piece, or an upgrade. An upgrade has whatever it does not say from its tower."""

    title: Title
    blurb: str = Field("", max_length=160)
    look: Name = "arrow"
    upgrade_of: Name | None = None
    role: Role = Role.TOWER
    missile: Name | None = Field(None, description="all that raiders can tell of it")
    price: int = Field(ge=0, le=100_000, description="of the first such tower, or of the upgrade")
    price_rise_percent: int | None = Field(None, ge=0, le=1000, description="if not the rule set's")
    most: int = Field(1000, ge=1, le=1000, description="that may stand at once")
    health: int = Field(300, ge=1, le=100_000, description="of a palisade")
    speed: float = Field(3, ge=0.5, le=20, description="of a company, in cells a second")
    range: float = Field(0, ge=0, le=12, description="cells")
    reload: float = Field(1, ge=0.1, le=600, description="seconds")
    ambush_pace: float = Field(
        1, ge=1, le=10, description="its reloading against raiders who never scouted it"
    )
    flight: float = Field(0.3, ge=0.1, le=5, description="seconds")
    disguised: bool = Field(
        False, description="of an upgrade: those whom it kills remember it, though they had scouted it"
    )
    victims: int = Field(1, ge=1, le=20, description="the most raiders that one shot hits")
    blast: float = Field(1.5, ge=0, le=6, description="cells round its target in which it hits the others")
    kills: dict[Name, Share] = Field({}, description="the chance that a hit kills each kind; otherwise none")
    wounds: dict[Name, Annotated[int, Field(ge=0, le=FULL_HEALTH)]] = Field(
        {}, description="in an escort, the health that a hit takes; otherwise as its chance to kill"
    )

    @property
    def ambush_reload(self) -> float:
        """A tower has one shot in the air at a time."""
        return max(self.flight, self.reload / self.ambush_pace)

    @property
    def is_quicker_in_ambush(self) -> bool:
        return self.ambush_pace > 1 and self.role not in (Role.PALISADE, Role.DECOY)

    def harm(self, kind: "Kind", mode: Mode) -> float:
        """The chance that a hit kills or, in an escort, the share of full health that it takes."""
        if mode == Mode.ESCORT and kind.word in self.wounds:
            return self.wounds[kind.word] / FULL_HEALTH
        return self.kills.get(kind.word, 0.0)


class Memory(Part):
    alarm_delay: float = Field(
        ge=0, le=60, description="seconds from an ambush's kill until others hear of it"
    )
    alarm_seconds: float = Field(ge=0, le=600, description="for which it sounds after the last kill")
    earshot: float = Field(ge=0, le=100, description="cells")
    sight: float = Field(ge=0, le=4, description="cells from which a decoy or an empty plot is plain")
    fade_percent: int = Field(ge=0, le=100, description="of each fear, with each wave")


class Kind(int):
    """The number by which kernels and events know a raider kind, carrying what the rules say of it."""

    word: str
    body: Body

    @property
    def plural(self) -> str:
        return self.body.many or self.word.replace("_", " ")


class Weapon(int):
    """The number by which kernels, events and orders know a tower or an upgrade, carrying what the rules say."""

    word: str
    arms: Arms
    base: "Weapon"  # what it is built as
    upgrades: tuple["Weapon", ...]


class RuleSet(Part):
    build_seconds: float = Field(ge=0.1, le=60)
    refund_percent: int = Field(ge=0, le=100)
    price_rise_percent: int = Field(ge=0, le=1000, description="for each tower of the same kind that stands")
    sales_per_wave: int = Field(ge=0, le=100)
    stall_steps: int = Field(ge=50, le=140, description="after which a raider gives up")
    mix_gain: Share = Field(description="how far a wave's mix follows each kind's success")
    villager_speed: float = Field(ge=0.3, le=5, description="cells a second")
    recruit_trials: int = Field(ge=0, le=1000, description="the training that Recruits have had")
    rehearsal_seconds: float = Field(ge=0.1, le=600, description="between Warlords' unseen trials")
    rehearsal_choices: int | None = Field(
        None, ge=1, le=100_000, description="that Warlords try in each tick"
    )
    whole_waves: bool = Field(description="reserves join a warband that is too small for a wave")
    raiders_choose: Literal["steps", "routes"] = Field("steps", description="in a siege")
    brisk: bool = Field(False, description="calling a wave brings all forward; the last raider ends a siege")
    solid_towers: bool = False
    ford_slowness: float = Field(
        1, ge=1, le=5, description="times as long to cross, for those who do not wade"
    )
    exposure_scale: float = Field(
        0.8, ge=0.5, le=0.95, description="nearer 1, senses tell longer exposures apart"
    )
    warlord_watch_seconds: float | None = Field(
        None, ge=0, le=600, description="until they scout a new tower"
    )
    survival_reward: Share = Field(
        0.2, description="for a hunter's plan that ends in neither a catch nor a fall"
    )
    captain_bounty: int = Field(0, ge=0, le=100_000)
    shield_reach: float = Field(2.3, ge=0, le=6, description="cells")
    memory: Memory | None = None
    raiders: dict[Name, Body] = Field(min_length=1, max_length=MOST_KINDS)
    towers: dict[Name, Arms] = Field(min_length=1, max_length=MOST_TOWERS)

    @model_validator(mode="before")
    @classmethod
    def _inherited(cls, written: Any) -> Any:
        """A name stands for a shipped set, and keys are changes to the set that they are `based_on`."""
        if isinstance(written, str):
            written = {"based_on": written}
        if not isinstance(written, Mapping):
            return written
        whole = _laid_over_base(written)
        towers = whole.get("towers")
        if isinstance(towers, Mapping):
            whole["towers"] = {name: _with_its_tower(arms, towers) for name, arms in towers.items()}
        return whole

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if faults := [*self._faults()]:
            raise Faults(faults)
        return self

    def _faults(self) -> Iterator[tuple[Place, str]]:
        for name, arms in self.towers.items():
            base = self.towers.get(arms.upgrade_of or name)
            if base is None or base.upgrade_of:
                yield ("towers", name, "upgrade_of"), f"{arms.upgrade_of} is not a tower that can be built"
            if arms.reload < arms.flight:
                yield ("towers", name, "reload"), f"{name} reloads before its shot lands"
            if arms.missile is None and arms.role not in (Role.PALISADE, Role.DECOY):
                yield ("towers", name), f"{name} needs a missile, such as arrows"
            if base and (base.role, base.missile) != (arms.role, arms.missile):
                yield ("towers", name), f"{name} must keep the role and the missile of its tower"
            for key, harms in ("kills", arms.kills), ("wounds", arms.wounds):
                for kind in harms.keys() - self.raiders.keys():
                    yield ("towers", name, key, kind), f"there is no kind of raider called {kind}"
        for name, body in self.raiders.items():
            for missile in body.shields.keys() - self.missiles:
                yield ("raiders", name, "shields"), f"no tower has a missile called {missile}"
        if "all" in self.raiders:
            yield ("raiders", "all"), "no kind can be called all, which reports use for all kinds together"
        if not 0 < len(self.missiles) <= MOST_MISSILES:
            yield (
                ("towers",),
                f"raiders can tell 1 to {MOST_MISSILES} missiles apart, not {len(self.missiles)}",
            )
        pieces = self.solid_towers or any(arms.role != Role.TOWER for arms in self.towers.values())
        if self.raiders_choose == "steps" and (pieces or self.memory):
            yield ("raiders_choose",), "solid towers, other pieces and memory need `raiders_choose: routes`"

    def written_out(self) -> dict[str, Any]:
        """Keys that give these rules in any release, whatever has become of the shipped sets."""
        return {"based_on": None, **self.model_dump(mode="json")}

    @cached_property
    def missiles(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(arms.missile for arms in self.towers.values() if arms.missile))

    @cached_property
    def kinds(self) -> tuple[Kind, ...]:
        kinds = tuple(map(Kind, range(len(self.raiders))))
        for kind, (word, body) in zip(kinds, self.raiders.items(), strict=True):
            kind.word, kind.body = word, body
        return kinds

    @cached_property
    def weapons(self) -> tuple[Weapon, ...]:
        weapons = {word: Weapon(number) for number, word in enumerate(self.towers)}
        for word, weapon in weapons.items():
            weapon.word, weapon.arms = word, self.towers[word]
            weapon.base = weapons[weapon.arms.upgrade_of or word]
            weapon.upgrades = tuple(weapons[w] for w, arms in self.towers.items() if arms.upgrade_of == word)
        return tuple(weapons.values())

    @cached_property
    def buildable(self) -> tuple[Weapon, ...]:
        return tuple(weapon for weapon in self.weapons if weapon.base == weapon)

    def kind(self, word: str) -> Kind:
        return self.kinds[list(self.raiders).index(word)]

    def weapon(self, word: str) -> Weapon:
        return self.weapons[list(self.towers).index(word)]


@cache
def shipped_rules(name: str = STANDARD) -> RuleSet:
    return RuleSet.model_validate(name)


def laid_over(base: Any, changes: Any) -> Any:
    """Nested keys are changed one by one, and anything else is replaced."""
    if not (isinstance(base, Mapping) and isinstance(changes, Mapping)):
        return changes
    return {**base, **{key: laid_over(base.get(key), change) for key, change in changes.items()}}


def _laid_over_base(written: Mapping[str, Any]) -> dict[str, Any]:
    changes = dict(written)
    base = changes.pop("based_on", STANDARD)
    if base is None or str(base).lower() in ("none", "null"):
        return changes
    if str(base).lower() not in SHIPPED:
        raise Faults([(("based_on",), f"expected {' or '.join(SHIPPED)}, or keys that change the rules")])
    return laid_over(_shipped_keys(base.lower()), changes)


@cache
def _shipped_keys(name: str) -> dict[str, Any]:
    text = resources.files("homeland_defense.content").joinpath(f"rule_sets/{name}.yaml").read_bytes()
    return _laid_over_base({"based_on": None} | yaml.safe_load(text))


def _with_its_tower(arms: Any, towers: Mapping[str, Any]) -> Any:
    base = arms.get("upgrade_of") if isinstance(arms, Mapping) else None
    return laid_over(towers.get(as_key(base)), arms) if isinstance(base, str) else arms
