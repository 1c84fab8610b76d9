"""Why a siege was lost, and what to try next, computed from what happened."""

from collections import Counter
from collections.abc import Iterable

from homeland_defense.content.geometry import compass, plot_centre
from homeland_defense.content.level import Level
from homeland_defense.content.rules import Mode
from homeland_defense.match.insights import Insight, Topic
from homeland_defense.match.log import Raid
from homeland_defense.match.match import Match
from homeland_defense.sim.state.field import NONE


def sides_of(level: Level, raids: Iterable[Raid]) -> Counter[str]:
    """How many of these raids succeeded on each side of the house."""
    home_x, home_y = plot_centre(level.drawn.house)
    ends = (raid.route[-1] for raid in raids if raid.succeeded)
    return Counter(compass(x - home_x, y - home_y) for x, y in ends)


def breach(match: Match) -> Insight | None:
    """The kind that got in most, where it did, and what kills it. None unless the house has fallen."""
    level, raids = match.level, match.log.raids
    kinds = Counter(raid.kind for raid in raids if raid.succeeded)
    if level.mode == Mode.ESCORT or match.intruders < level.intruders or not kinds:
        return None
    kind, count = kinds.most_common(1)[0]
    kin = [raid for raid in raids if raid.kind == kind]
    side, there = sides_of(level, kin).most_common(1)[0]
    text = (
        f"The {kind.plural} made {count} of the {kinds.total()} raids that got in, "
        f"{'all' if there == count else there} of them from the {side}."
    )
    answer = max(level.offered, key=lambda weapon: weapon.arms.harm(kind, level.mode))
    if answer.arms.harm(kind, level.mode) > 0:
        text += (
            f" The {answer.arms.title} kills them. Keep gold in hand, pause when a wave sets out, "
            "and build one beside the line that shows their way."
        )
    stopped = [raid.route for raid in kin if raid.fate and not raid.succeeded]
    through = [raid.route for raid in kin if raid.succeeded]
    return Insight(Topic.BREACH, None, "Why the house fell", text, NONE, stopped, through)
