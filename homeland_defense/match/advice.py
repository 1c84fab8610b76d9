"""Why a siege was lost, and what to try next, computed from what happened."""

from collections import Counter
from collections.abc import Iterable

from homeland_defense.content.level import Level
from homeland_defense.content.rule_set import Kind
from homeland_defense.content.rules import Mode
from homeland_defense.match.detours import SEVERAL, plot_of
from homeland_defense.match.insights import Insight, Topic
from homeland_defense.match.log import Raid
from homeland_defense.match.match import Match
from homeland_defense.match.places import Plot
from homeland_defense.sim.state.field import NONE


def entries_of(level: Level, raids: Iterable[Raid]) -> Counter[Plot]:
    """How many of these raids succeeded from each entry, by its middle square. Two may share a compass name."""
    middles = {plot: plots[len(plots) // 2] for plots in level.drawn.entries.values() for plot in plots}
    return Counter(middles[plot_of(raid.route[0])] for raid in raids if raid.succeeded)


def breach(match: Match) -> Insight | None:
    """The kind that got in most, where it came from, and what to try. None unless the house has fallen."""
    level, raids = match.level, match.log.raids
    kinds = Counter(raid.kind for raid in raids if raid.succeeded)
    if level.mode == Mode.ESCORT or match.intruders < level.intruders or not kinds:
        return None
    kind, count = kinds.most_common(1)[0]
    kin = [raid for raid in raids if raid.kind == kind]
    entry, there = entries_of(level, kin).most_common(1)[0]
    through = [raid for raid in kin if raid.succeeded]
    text = (
        f"The {kind.plural} made {count} of the {kinds.total()} raids that got in, "
        f"and {'all' if there == count else there} of them set out from the flag.{_remedy(match, kind, through)}"
    )
    stopped = [raid.route for raid in kin if raid.fate and not raid.succeeded]
    return Insight(Topic.BREACH, entry, "Why the house fell", text, NONE, stopped, [r.route for r in through])


def _remedy(match: Match, kind: Kind, through: list[Raid]) -> str:
    """The first thing that this defence left undone, so that each defeat has its own advice."""
    level, log = match.level, match.log
    answer = max(level.offered, key=lambda weapon: weapon.arms.harm(kind, level.mode))
    if not answer.arms.harm(kind, level.mode):
        return ""
    kills = f" The {answer.arms.title} kills them"
    if all(work.weapon.base != answer for work in log.works):
        return f"{kills}, and you built none."
    if not any(raid.ambushed for raid in log.raids if raid.kind == kind):
        return f"{kills}, best as an ambush, and none of them fell to one. Build it just after their wave sets out."
    if (turned := sum(bool(raid.turned_by) for raid in through)) >= max(SEVERAL, len(through) / 4):
        return f" {turned} got in by going round a plot that they feared. Pause to see that way, and build beside it."
    if 0 < 2 * answer.arms.price <= match.gold:
        return f"{kills}, and you had {match.gold} gold left to spend."
    return f"{kills}. Pause when a wave sets out, and build one beside the line that shows their way."
