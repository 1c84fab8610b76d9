"""What the raiders have learned about the player, in sentences computed from their beliefs and the log."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum
from itertools import starmap
from typing import NamedTuple

from homeland_defense.content.rule_set import Kind
from homeland_defense.content.rules import Role, ticks
from homeland_defense.match.detours import SEVERAL, Ground, cells_within, plot_of
from homeland_defense.match.fears import Fear, exposed_decoys, fears
from homeland_defense.match.log import Raid, Tiding
from homeland_defense.match.match import Match
from homeland_defense.match.places import Plot
from homeland_defense.match.traits import Route
from homeland_defense.match.tricks import WAVES_AFTER, Trick, Tricks
from homeland_defense.sim.battle.memory import FAINT
from homeland_defense.sim.state.events import Happening
from homeland_defense.sim.state.field import NONE

LEAST_KILLS = 2  # in one wave, for an ambush to count as a trick
MOST_PLOTS = 6  # that are looked into, so that the news costs no frame


class Topic(IntEnum):
    """The most telling first."""

    SPENT = 0  # a trick has stopped working
    DRIVEN = 1  # fear of one place sent them elsewhere
    CAPTAIN = 2
    DECOY = 3
    SHUNNED = 4  # they keep away from an empty plot
    FEAR = 5
    SCOUTED = 6  # an ambush was left standing
    EMPTY = 7  # they found a fear empty
    BROKEN = 8
    ROUND = 9  # they went round a palisade
    BREACH = 10  # where the house was lost; never news


class Insight(NamedTuple):
    topic: Topic
    plot: Plot | None
    title: str
    text: str
    wave: int  # from 0, in which they learned it
    before: Sequence[Route] = ()  # the routes of that wave, or the shortest ways if `wave` is NONE
    after: Sequence[Route] = ()
    missile: str | None = None  # that they fear there
    feared: Plot | None = None  # a second plot that it names, which sent them to the first


class Reading:
    """A match as it now stands. Make a new one once the match has moved on."""

    def __init__(self, match: Match, ground: Ground | None = None) -> None:
        self._match, self._log, self._ground = match, match.log, ground or Ground(match)
        self._tricks = Tricks(match, self._ground)
        self._decoys = {decoy.plot: decoy for decoy in exposed_decoys(match)}
        self._fears: dict[Plot, Fear] = {}  # on each plot that of its trick, or else the most widely held
        for fear in fears(match):
            trick = self._tricks.best.get(fear.plot)
            if fear.plot not in self._fears or (trick and trick.weapon.arms.missile == fear.missile):
                self._fears[fear.plot] = fear

    def of_wave(self, wave: int, tidings: Sequence[Tiding]) -> list[Insight]:
        """When a wave has just ended. `tidings` are those since the last news."""
        found = [*(insight for insight, _ in self._findings(tidings)), *self._palisades_passed(wave)]
        held = [fear for fear in self._fears.values() if fear.raiders >= SEVERAL]
        held.sort(key=lambda fear: (not self._tricks.was_sprung(fear.plot, wave), -fear.share))
        for fear in held[:MOST_PLOTS]:
            found += self._fear_at_work(fear, wave)
        return sorted(found, key=lambda insight: insight.topic)

    def of_match(self) -> list[Insight]:
        """At its end: the most telling of each topic, since a second would only repeat it."""
        all_tricks = [*self._tricks.best.values()]
        tricks = [trick for trick in all_tricks if len(trick.victims) >= LEAST_KILLS] or all_tricks
        findings = {insight.topic: (insight, who) for insight, who in self._findings(self._log.tidings)}
        found = [*map(self._story_of, tricks[:MOST_PLOTS]), *starmap(self._with_routes, findings.values())]
        for fear in sorted(self._fears.values(), key=lambda fear: -fear.share)[:MOST_PLOTS]:
            if fear.plot not in self._tricks.best and fear.raiders >= SEVERAL:
                found.append(self._old_fear(fear))
        ended = [wave for wave, raids in enumerate(self._log.waves) if raids and all(r.fate for r in raids)]
        found += self._palisades_passed(ended[-1]) if ended else ()
        # Of two alike, one with later raids to show says more.
        found = sorted([*found, *self._turned_aside()], key=lambda insight: not insight.after)
        firsts = {insight.topic: insight for insight in reversed(found)}
        if Topic.SPENT in firsts:
            firsts.pop(Topic.FEAR, None)
        return [firsts[topic] for topic in sorted(firsts)]

    def _turned_aside(self) -> Iterator[Insight]:
        """What came of the raids that a fear sent another way."""
        turned = [raid for raid in self._log.raids if raid.turned_by and raid.fate]
        for plot, count in Counter(raid.turned_by for raid in turned if raid.turned_by).most_common(1):
            if count < SEVERAL:
                return
            own = [raid for raid in turned if raid.turned_by == plot]
            fallen, through = _fallen(own), [raid for raid in own if raid.succeeded]
            text = f"Their memory of an ambush {self._where(plot)} turned {count} raids aside"
            if bluffed := sum(raid.bluffed for raid in own):
                text += f", {'all' if bluffed == count else bluffed} of them {self._why_harmless(plot)}"
            text += f". On the ways that they took instead, {len(fallen) or 'none'} fell"
            if others := [raid for raid in self._log.raids if raid.fate and not raid.turned_by]:
                share, usual = len(fallen) / count, len(_fallen(others)) / len(others)
                text += f": {share:.0%}, against {usual:.0%} of the raids that no fear turned"
            text += "."
            if len(through) > len(fallen):
                text += " A feared plot guards itself, so spend your gold on the way round it."
            missile = self._fears[plot].missile if plot in self._fears else None
            title = f"Fear turned {count} aside"
            yield Insight(Topic.DRIVEN, plot, title, text, NONE, _routes(fallen), _routes(through), missile)

    def _why_harmless(self, plot: Plot) -> str:
        """Archers leave a fear behind them whenever they march, whether or not the player meant it."""
        trick = self._tricks.best.get(plot)
        sold = any(work.plot == plot and work.what == Happening.SOLD for work in self._log.works)
        if trick and trick.weapon.arms.role == Role.COMPANY and not sold:
            return f"after your {trick.weapon.arms.title.lower()} had marched away"
        return "while no weapon stood there"

    def _fear_at_work(self, fear: Fear, wave: int) -> Iterator[Insight]:
        plot, trick, raids = fear.plot, self._tricks.best.get(fear.plot), self._log.waves[wave]
        place, holders = self._where(plot), headcount(fear.holders)
        if trick and trick.wave >= wave:
            if trick.wave == wave:
                text = f"{self._name(trick)} felled {len(trick.victims)}, and {holders} now fear {fear.missile} there."
                yield Insight(Topic.FEAR, plot, "A new fear", text + self._carrier(plot), wave)
            return
        detour = self._tricks.detour(plot, fear.missile, trick, raids)
        dread = self._match.state.world.beliefs["dread"][:, self._match.plots.index(plot)]
        afraid = [raid for raid in detour.away if dread[raid.raider] >= FAINT] if detour else []
        if not detour or 2 * len(afraid) <= len(detour.away):
            return  # it was not this fear that turned them
        kills = sum(raid.felled_at == plot for raid in raids)
        if trick and self._tricks.was_sprung(plot, wave):
            if len(trick.victims) >= max(LEAST_KILLS, 2 * kills):
                text = (
                    f"{self._name(trick)} felled {len(trick.victims)} in wave {trick.wave + 1} and {kills or 'none'} "
                    f"in wave {wave + 1}: {holders} remember {fear.missile} there, and {detour.told}."
                )
                yield Insight(Topic.SPENT, plot, "A spent trick", text, wave)
        elif self._tricks.was_scouted(plot, wave):
            text = (
                f"Their scouts saw what stood {place}, so it was no ambush in wave {wave + 1}: {detour.told}."
            )
            yield Insight(Topic.SCOUTED, plot, "Scouted", text, wave)
        elif fear.empty:
            text = (
                f"{holders} still fear {fear.missile} {place}, though nothing shoots from that plot: "
                f"{detour.told}. You can steer them with that."
            )
            yield Insight(Topic.SHUNNED, plot, "An empty fear", text, wave)
        for other, count in Counter(filter(None, (raid.ambushed_at for raid in afraid))).most_common(1):
            if count >= LEAST_KILLS and math.dist(other, plot) >= 2:
                text = (
                    f"{count} who fear {fear.missile} {place} kept away from it, "
                    f"and fell to your ambush {self._where(other)}."
                )
                yield Insight(Topic.DRIVEN, other, "Driven by fear", text, wave, feared=plot)

    def _story_of(self, trick: Trick) -> Insight:
        plot, wave, log = trick.plot, trick.wave, self._log
        text = f"{self._name(trick)} felled {len(trick.victims)} in wave {wave + 1}"
        again = [later for later in range(wave + 1, len(log.waves)) if self._tricks.was_sprung(plot, later)]
        if again:
            kills = sum(self._tricks.kills(plot, later) for later in again)
            tries = f"the {len(again)} later waves" if again[1:] else "the one later wave"
            text += f", and {kills or 'none'} in {tries} that it waited for"
        text += "." + self._carrier(plot)
        after = self._tricks.next_like(trick.victims, wave)
        before = self._ground.like(after or trick.victims, log.waves[wave])
        missile = trick.weapon.arms.missile or ""
        if detour := self._tricks.detour(plot, missile, trick, after):
            text += f" When they next came from that side, {detour.told}."
        text += self._still(self._fears[plot]) if plot in self._fears else ""
        topic = Topic.SPENT if detour else Topic.FEAR
        title = f"Your {self._sort(trick)} in wave {wave + 1}"
        return Insight(topic, plot, title, text, wave, _routes(before), _routes(after), missile)

    def _old_fear(self, fear: Fear) -> Insight:
        """One that no ambush in the log explains."""
        plot = fear.plot
        lately = [raid for raids in self._log.waves[-WAVES_AFTER:] for raid in raids if raid.fate]
        origin = "from long ago" if self._log.first_wave else "from an earlier match"
        text = f"{headcount(fear.holders)} remember {fear.missile} {self._where(plot)} {origin}."
        title = "An old fear"
        if detour := self._tricks.detour(plot, fear.missile, None, lately):
            text += f" Of those whose shortest way lately led past it, {detour.told}."
            return Insight(
                Topic.SHUNNED, plot, title, text, NONE, detour.before, _routes(detour.after), fear.missile
            )
        return Insight(Topic.FEAR, plot, title, text, NONE, (), _routes(lately), fear.missile)

    def _findings(self, tidings: Sequence[Tiding]) -> Iterator[tuple[Insight, int]]:
        """The first of each sort on each plot, and of captains the one with most pupils; each with its raider."""
        told = Happening.TOLD
        firsts = {(t.what, t.plot): t for t in reversed(tidings) if t.what != told}
        for (what, plot), tiding in [*firsts.items()][-MOST_PLOTS:]:
            missile = None
            if plot is None:
                tiding = max((t for t in tidings if t.what == what), key=lambda t: t.detail)
            member, place = self._match.members[tiding.raider], self._where(plot) if plot else ""
            if plot is None:
                topic, title = Topic.CAPTAIN, f"Captain {member.name} fell"
                text = (
                    f"Captain {member.name} fell and forgot every fear, "
                    f"and {tiding.detail} pupils lost their teacher for that wave."
                )
            elif what == Happening.UNMASKED:
                topic, title = Topic.DECOY, "Your decoy"
                text = f"{member.name} saw through your decoy {place}."
                if decoy := self._decoys.get(plot):
                    text += f" {headcount(decoy.holders)} will now take any tower on that plot for a decoy."
            elif what == Happening.REASSURED:
                missile, fear = self._match.level.rules.missiles[tiding.detail], self._fears.get(plot)
                topic, title = Topic.EMPTY, f"No {missile} after all"
                text = f"{member.name} came close, and found no {missile} {place}."
                text += self._still(fear) if fear else " Nobody fears it now."
            else:
                topic, title = Topic.BROKEN, "Your palisade"
                text = f"{member.name}, {member.kind.body.one}, broke through your palisade {place}."
            yield Insight(topic, plot, title, text, tiding.wave, missile=missile), tiding.raider

    def _with_routes(self, finding: Insight, raider: int) -> Insight:
        """Those of raids like the one in which a raider found something out."""
        own = [raid for raid in self._log.raids if raid.raider == raider and raid.wave <= finding.wave][-1:]
        wave = own[0].wave if own else finding.wave
        before, after = self._ground.like(own, self._log.waves[wave]), self._tricks.next_like(own, wave)
        return finding._replace(wave=wave, before=_routes(before), after=_routes(after))

    def _palisades_passed(self, wave: int) -> Iterator[Insight]:
        """The one that turned most aside, of those that have stood since before the wave."""
        world, began = self._match.state.world, ticks(self._log.wave_seconds[wave])
        towers, raids = world.towers[: world.state.towers], self._log.waves[wave]
        standing = towers["plot"][(towers["health"] > 0) & (towers["finished"] <= began)].tolist()
        starts = {raid.route[0] for raid in raids} if standing else ()
        crossed = Counter(plot_of(cell) for start in starts for cell in self._ground.direct(start))
        plots = sorted((self._match.plots[plot] for plot in standing), key=lambda plot: -crossed[plot])
        for plot in plots[:1]:
            detour = self._ground.detour(plot, cells_within(plot, 2), None, raids)
            round_it = [raid for raid in detour.away if raid.succeeded and not raid.chopped] if detour else []
            if detour and len(round_it) >= SEVERAL:
                place, kinds = self._where(plot), Counter(raid.kind for raid in round_it)
                text = f"{headcount(kinds)} went round your palisade {place} in wave {wave + 1}, and got in."
                yield Insight(
                    Topic.ROUND, plot, "Your palisade", text, NONE, detour.before, _routes(round_it)
                )

    def _still(self, fear: Fear) -> str:
        return f" {headcount(fear.holders)} still fear{'s' * (fear.raiders == 1)} {fear.missile} there."

    def _carrier(self, plot: Plot) -> str:
        """Who told most others about a plot, as a sentence to add."""
        of_plot = [tiding for tiding in self._log.tidings if tiding.plot == plot]
        told = dict.fromkeys((t.detail, t.raider) for t in of_plot if t.what == Happening.TOLD)
        for speaker, listeners in Counter(speaker for speaker, _ in told).most_common(1):
            name = self._match.members[speaker].name
            if listeners >= SEVERAL:
                return f" {name} spread word of the place."
            listener = next(listener for teller, listener in told if teller == speaker)
            return f" {name} took word of it to {self._match.members[listener].name}."
        return ""

    def _name(self, trick: Trick) -> str:
        return f"Your {self._sort(trick)} {self._where(trick.plot)}"

    @staticmethod
    def _sort(trick: Trick) -> str:
        return "trap" if trick.weapon.arms.role == Role.TRAP else "ambush"

    def _where(self, plot: Plot) -> str:
        return self._match.letters.on(plot)


def headcount(kinds: Mapping[Kind, int]) -> str:
    """As in "12 cavalry", to begin a sentence."""
    count = sum(kinds.values())
    if count == 1:
        return "One raider"
    return f"{count} {next(iter(kinds)).plural if len(kinds) == 1 else 'raiders'}"


def _fallen(raids: Sequence[Raid]) -> list[Raid]:
    return [raid for raid in raids if raid.fate == Happening.KILLED]


def _routes(raids: Sequence[Raid]) -> list[Route]:
    return [raid.route for raid in raids]
