"""What follows from the name of a look: its sizes, missile and sounds. Sizes are in plots.

A look's sprites are named after it: `icon/LOOK`, `LOOK/walk-…`, `LOOK/base` and so on (see docs/art.md).
"""

from typing import NamedTuple

from arcade import Texture

from homeland_defense.content.rule_set import Kind, RuleSet, Weapon, shipped_rules
from homeland_defense.content.rules import Role
from homeland_defense.ui import sprites

PLAIN_RAIDER, PLAIN_TOWER = "infantry", "arrow"


class RaiderLook(NamedTuple):
    height: float
    pace: float  # frames of its walk in a tick
    trail: str  # a colour
    fall_sound: str
    wades: bool = False  # whether it has `wade` frames for water


class MissileLook(NamedTuple):
    """One of the four kinds of missile. `mark/NAME` is its glyph, and `sign/fear-NAME` marks fear of it."""

    name: str
    colours: tuple[str, str, str]  # its own, a pale one and a dark one
    dashes: str  # the pattern of its towers' range rings, repeated
    hit_sound: str


class TowerLook(NamedTuple):
    half_width: float
    height: float
    muzzle: float  # the height from which it shoots
    missile: MissileLook
    shot: str  # the sprite that flies
    shot_sound: str
    lob: float  # how high the shot rises
    volley: int = 1  # how many of that sprite make one shot


RAIDERS = {
    "cavalry": RaiderLook(0.72, 1.3, "#D92F45", "cavalry-falls"),
    "infantry": RaiderLook(0.52, 0.95, "#3C4A63", "infantry-falls"),
    "wader": RaiderLook(0.82, 1.2, "#FFF1DC", "wader-falls", wades=True),
    "sapper": RaiderLook(0.52, 0.8, "#5A3520", "sapper-falls"),
    "shieldbearer": RaiderLook(0.72, 0.8, "#6E1428", "shieldbearer-falls"),
}

ARROWS = MissileLook("arrows", ("#4FDCD0", "#EFFFFA", "#17787C"), "-", "arrows-hit")
STONES = MissileLook("stones", ("#F5AE35", "#FFE9B8", "#A5661A"), "--- ", "impact")
FIRE = MissileLook("fire", ("#F2702E", "#FFD9B0", "#8A3410"), "----- - ", "fire-hit")
BEES = MissileLook("bees", ("#FFE066", "#FFF8CF", "#4A3C14"), "- ", "bees-hit")
MISSILES = {missile.name: missile for missile in (ARROWS, STONES, FIRE, BEES)}

TOWERS = {
    "arrow": TowerLook(0.33, 1.35, 0.75, ARROWS, "missile/arrow", "arrow", 0.1),
    "longbow": TowerLook(0.33, 1.65, 0.92, ARROWS, "missile/arrow", "arrow", 0.18),
    "ballista": TowerLook(0.36, 1.0, 0.82, ARROWS, "missile/bolt", "bolt", 0.0),
    "stone": TowerLook(0.4, 0.85, 1.05, STONES, "missile/stone", "stone", 0.55),
    "windlass": TowerLook(0.4, 0.95, 1.05, STONES, "missile/stone", "stone", 0.55),
    "scatter": TowerLook(0.42, 0.85, 1.05, STONES, "missile/stone", "stone", 0.55, 3),
    "fire": TowerLook(0.4, 1.1, 1.0, FIRE, "missile/pot", "pot", 0.45),
    "bellows": TowerLook(0.44, 1.35, 1.0, FIRE, "missile/pot", "pot", 0.45),
    "wildfire": TowerLook(0.46, 1.2, 1.0, FIRE, "missile/pot", "pot", 0.6, 3),
    "hive": TowerLook(0.38, 1.0, 0.62, BEES, "missile/bee", "bees", 0.1, 5),
    "swarm": TowerLook(0.38, 1.3, 0.94, BEES, "missile/bee", "bees", 0.1, 9),
    "hornets": TowerLook(0.38, 1.4, 0.95, BEES, "missile/hornet", "hornets", 0.0, 3),
}

# The other pieces look as their role does. Timber is no missile, but it gives them a colour and a ring.
SPIKES = MissileLook("trap", ("#B9C7D2", "#F2F6F9", "#3C4A63"), "-- ", "impact")
TIMBER = MissileLook("timber", ("#D2A86A", "#F6EAD0", "#5A3520"), "--  ", "chop")
PIECES = {
    "palisade": TowerLook(0.0, 0.0, 0.0, TIMBER, "", "", 0.0),
    "decoy": TowerLook(0.33, 1.3, 0.0, TIMBER, "", "", 0.0),
    "trap": TowerLook(0.0, 0.0, 0.0, SPIKES, "", "trap", 0.0),
    "archers": TowerLook(0.0, 0.75, 0.36, ARROWS, "missile/arrow", "arrow", 0.2),
}
_ROLES = {Role.PALISADE: "palisade", Role.DECOY: "decoy", Role.TRAP: "trap", Role.COMPANY: "archers"}
_STILLS = {"palisade": "5-0", "decoy": "base", "trap": "armed", "archers": "shoot-1-0"}


def name_of(subject: Kind | Weapon) -> str:
    """A look that the game has no pictures for gets the plainest."""
    if isinstance(subject, Kind):
        return subject.body.look if subject.body.look in RAIDERS else PLAIN_RAIDER
    arms = subject.arms
    return _ROLES.get(arms.role) or (arms.look if arms.look in TOWERS else PLAIN_TOWER)


def icon(subject: Kind | Weapon) -> Texture:
    return sprites.texture(f"icon/{name_of(subject)}")


def icon_of_word(kind: str) -> Texture:
    """A brain keeps only its kinds' names, so a level's own kind gets the look of that name, if there is one."""
    if kind in shipped_rules().raiders:
        return icon(shipped_rules().kind(kind))
    return sprites.texture(f"icon/{kind if kind in RAIDERS else PLAIN_RAIDER}")


def of_tower(weapon: Weapon) -> TowerLook:
    look = name_of(weapon)
    return TOWERS.get(look) or PIECES[look]


def still_of(weapon: Weapon) -> tuple[str, ...]:
    """The sprites that show a tower or another piece at rest, from the lowest up."""
    look = name_of(weapon)
    return (f"{look}/{_STILLS[look]}",) if look in PIECES else (f"{look}/base", f"{look}/weapon-1-0")


def of_missile(rules: RuleSet, missile: str) -> MissileLook:
    return next(of_tower(weapon).missile for weapon in rules.weapons if weapon.arms.missile == missile)


def sign_of_fear(rules: RuleSet, missile: str) -> Texture:
    return sprites.texture(f"sign/fear-{of_missile(rules, missile).name}")
