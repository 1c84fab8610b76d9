"""What the screens call things in each mode, and the figures that several of them quote."""

from collections.abc import Iterable
from typing import NamedTuple

from homeland_defense.content.level import Level
from homeland_defense.content.rule_set import Kind, Weapon
from homeland_defense.content.rules import Mode
from homeland_defense.play.lineup import faction_name


class Words(NamedTuple):
    losses: str  # the heading of what the defender counts against a limit
    loss: tuple[str, str]  # one of them, and several
    limit: str
    deadline: str
    last_task: str
    hit: str
    success: str  # of a raid
    record: str  # of a raider
    choices: str
    won: str
    lost: str
    defeat: str  # the debrief's verdict
    curve: str
    trial: str


WORDS = {
    Mode.SIEGE: Words(
        losses="Intruders",
        loss=("intruder", "intruders"),
        limit="the house falls",
        deadline="Time left",
        last_task="Hold the house",
        hit="kills",
        success="got in",
        record="Got in {wins:,} of {raids}",
        choices="What each move is worth",
        won="The house stands",
        lost="The house has fallen",
        defeat="The house fell",
        curve="Raids that got in, by trial",
        trial="A trial is one raid by every member of the warband.",
    ),
    Mode.ESCORT: Words(
        losses="Caught",
        loss=("villager caught", "villagers caught"),
        limit="the escort fails",
        deadline="Nightfall",
        last_task="Bring them home",
        hit="hurts",
        success="caught one",
        record="Caught {wins} in {raids}",
        choices="What each way is worth",
        won="The villagers are in",
        lost="Too many were caught",
        defeat="Too many lost",
        curve="Villagers caught, by trial",
        trial="A trial is one whole escort.",
    ),
}


def warband_title(opponent: str, brain: str, difficulty: str) -> str:
    """As in "Free Clans veterans", "Iron Crown rival", or "Wolves veterans" for a saved brain."""
    if brain == "rival":
        return f"{faction_name(opponent)} rival"
    return f"{faction_name(opponent) if brain == opponent else brain} {difficulty}"


def opponent_label(opponent: str, brain: str) -> str:
    """As in "Free Clans", "Iron Crown rival", or "Wolves (Free Clans)" for a saved brain."""
    title = faction_name(opponent)
    return {opponent: title, "rival": f"{title} rival"}.get(brain, f"{brain} ({title})")


def clock(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(max(0, round(seconds)), 60))


def counted(count: int, thing: str, things: str | None = None) -> str:
    return f"{count:,} {thing if count == 1 else things or thing + 's'}"


def most_intruders(level: Level, stars: int) -> int:
    """The most that may get in for so many stars."""
    return min(level.intruders - 1, level.intruders * sorted((100, *level.stars))[3 - stars] // 100)


def star_terms(level: Level, stars: int) -> str:
    return f"at most {counted(most_intruders(level, stars), *WORDS[level.mode].loss)}"


def listed(words: Iterable[str]) -> str:
    """As in "arrows, stones and fire", with no word twice."""
    *first, last = dict.fromkeys(words)
    return f"{', '.join(first)} and {last}" if first else last


def weakness(kind: Kind, towers: Iterable[Weapon], mode: Mode) -> str:
    """Which missiles of these towers a kind has most to fear from."""
    harms = {tower: tower.arms.harm(kind, mode) for tower in towers}
    if not (worst := max(harms.values())):
        return "nothing that can be built"
    return listed(tower.arms.missile or tower.word for tower, harm in harms.items() if harm == worst)


def ambush_terms(weapons: Iterable[Weapon]) -> str:
    pace = max(weapon.arms.ambush_pace for weapon in weapons)
    faster = f", and it reloads up to {pace:g} times as fast" if pace > 1 else ""
    return f"A tower finished after a wave sets out is an ambush: that wave cannot see it{faster}."
