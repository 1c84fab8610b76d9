"""The campaign: whom each siege is fought against, with which perks, and what is new in it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from homeland_defense.content.level import Level
from homeland_defense.content.rules import Difficulty
from homeland_defense.content.twist import EACH, Twist, perks, twisted
from homeland_defense.failures import trying_to
from homeland_defense.play.lineup import MYSTERY, Lineup
from homeland_defense.sim.names import raider_name
from homeland_defense.storage import levels
from homeland_defense.storage.brain_index import read_about, shipped_path
from homeland_defense.storage.progress import Progress
from homeland_defense.storage.rivals import Rival
from homeland_defense.storage.settings import Settings
from memas_core.archive import read_arrays
from memas_core.config import Teaching


class Novelty(NamedTuple):
    title: str
    blurb: str
    picture: str  # a sprite
    hostile: bool


def held_perks(settings: Settings, progress: Progress) -> list[str]:
    """Those chosen, as far as the stars pay for them."""
    held: list[str] = []
    for name in dict.fromkeys(settings.perks):
        if name in perks() and perks()[name].stars <= spare_stars(held, progress):
            held.append(name)
    return held


def spare_stars(held: Iterable[str], progress: Progress) -> int:
    return progress.stars_on(*levels.CAMPAIGN) - sum(perks()[name].stars for name in held)


def with_perks(level: Level, settings: Settings, progress: Progress) -> Level:
    """Any level outside the campaign stays as it is."""
    held = held_perks(settings, progress) if level.name in levels.CAMPAIGN else []
    return twisted(level, (perks()[name] for name in held)) if held else level


def siege_lineup(level: Level, settings: Settings, progress: Progress) -> Lineup:
    """A siege of the campaign, as the player last chose to fight it."""
    level, difficulty = with_perks(level, settings, progress), Difficulty.named(settings.difficulty)
    if settings.opponent == MYSTERY.lower():
        return Lineup(level, difficulty=difficulty, alias=MYSTERY)
    # The lesson needs raiders who have never been ambushed there.
    retaken = level.tutorial and progress.stars_on(level.name) > 0
    rival = settings.campaign_rival and difficulty != Difficulty.RECRUITS and not retaken
    return Lineup(level, Teaching.named(settings.opponent), rival=rival, difficulty=difficulty)


def next_siege(after: str, settings: Settings, progress: Progress) -> Lineup | None:
    """The siege that follows the level of that name, if there is one and it is open."""
    following = dict(zip(levels.CAMPAIGN, levels.CAMPAIGN[1:], strict=False)).get(after)
    if following is None or not progress.is_open(following):
        return None
    return siege_lineup(levels.shipped(following), settings, progress)


def novelties(level: Level, earlier: Sequence[Level]) -> list[Novelty]:
    """What the level has, and none of the earlier ones had."""
    known = {novelty.title for before in earlier for novelty in _features(before)}
    return [novelty for novelty in _features(level) if novelty.title not in known]


def first_siege_for(perk: Twist) -> str:
    """The name of the first siege in which a perk does anything: some change a piece that comes later."""
    changed = {
        word for part in (perk.add, perk.times) for word in part.get("rules", {}).get("towers", ())
    } - {EACH}
    return next(name for name in levels.CAMPAIGN if changed <= {*levels.shipped(name).towers})


def _features(level: Level) -> list[Novelty]:
    found = [Novelty(k.body.title, k.body.blurb, f"icon/{k.body.look}", True) for k in level.kinds]
    found += [Novelty(w.arms.title, w.arms.blurb, f"icon/{w.arms.look}", False) for w in level.offered]
    if upgrade := next((weapon for weapon in level.weapons if weapon.arms.upgrade_of), None):
        blurb = "A standing tower can take one of two. Click it to choose."
        found.append(Novelty("Upgrades", blurb, f"icon/{upgrade.arms.look}", False))
    if level.captains:
        blurb = "Fell one, and its pupils lose their teacher and its news."
        found.append(Novelty("Captains", blurb, "banner/captain-0", True))
    if not level.gold.per_minute:
        found.append(Novelty("No taxes", "Gold comes only from kills and early calls.", "perk/gold", True))
    return found


def captains_of(opponent: Teaching, rival: bool) -> dict[str, str]:
    """For each kind, the name of its teacher with most pupils, as the warband now stands. It needs no kernel."""
    path = Rival(opponent).path
    if not (rival and path.exists()):
        path = shipped_path(opponent.word)
    kinds = read_about(path).kinds
    with trying_to(f"read the brain {path}"):
        pupils = Counter(read_arrays(path).get("teacher", ()))
    captains: dict[str, str] = {}
    for teacher, count in pupils.most_common():
        if 0 <= teacher < len(kinds) and count > 1:
            captains.setdefault(kinds[teacher], raider_name(teacher))
    return captains
