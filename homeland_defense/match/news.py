"""A line or two on what is changing during a wave, and on what changed after it, computed from what happened."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from homeland_defense.content.rule_set import Kind
from homeland_defense.content.rules import Mode
from homeland_defense.match.detours import SEVERAL, Ground
from homeland_defense.match.insights import LEAST_KILLS, Insight, Reading, Topic, headcount
from homeland_defense.match.log import Raid
from homeland_defense.match.match import Match
from homeland_defense.match.places import Plot
from homeland_defense.match.trust import trust
from homeland_defense.sim.state.events import Happening

LINES = 2
CHANGE_OF_TRUST = 0.08  # that counts as having learned
WAVES_UNTIL_REPEATED = 5  # before the same thing is said of the same plot
SAME_EVERYWHERE = (Topic.SCOUTED, Topic.EMPTY, Topic.ROUND)  # dull if told of one plot after another
WARNINGS = {"scouting": "what scouts say of", "alarm": "an alarm about", "memory": "their memory of"}


class News(NamedTuple):
    text: str
    plot: Plot | None = None  # that it tells of, to be marked on the field
    topic: Topic | None = None
    feared: Plot | None = None  # a second plot that it names


def breaking_news(match: Match) -> Iterator[News]:
    """Of the latest wave so far: the fear that has turned most aside, and the ambush that has felled most."""
    raids = match.log.waves[-1] if match.log.waves else []
    turned = Counter(raid.turned_by for raid in raids if raid.turned_by)
    for plot, count in turned.most_common(1):
        if count >= SEVERAL:
            who, place = (
                headcount(Counter(r.kind for r in raids if r.turned_by == plot)),
                match.letters.on(plot),
            )
            if any(tower.plot == plot and tower.weapon.arms.missile for tower in match.towers()):
                text = f"Your ambush {place} is no surprise now: {who} remember it, and have turned aside."
                yield News(text, plot, Topic.SPENT)
            else:
                text = f"There is no danger {place}, yet {who} have turned aside in fear. Build on their new way."
                yield News(text, plot, Topic.SHUNNED)
    for plot, count in Counter(raid.ambushed_at for raid in raids if raid.ambushed_at).most_common(1):
        senders = Counter(raid.turned_by for raid in raids if raid.ambushed_at == plot)
        feared = max(
            (other for other in senders if other and other != plot), key=senders.__getitem__, default=None
        )
        text = f"Your ambush {match.letters.on(plot)} has felled {count}."
        if feared and senders[feared] >= LEAST_KILLS:
            share = "all" if senders[feared] == count else senders[feared]
            text += f" Fear of plot {match.letters.of(feared)} sent {share} of them there."
            yield News(text, plot, Topic.DRIVEN, feared)
        elif count >= LEAST_KILLS and match.level.rules.memory:
            yield News(f"{text} They will remember the place.", plot, Topic.FEAR)


class Herald:
    """Ask it for news as often as you like. It tells of the waves that end after it was made.

    It names teachers and captains, so a blind match has none.
    """

    def __init__(self, match: Match) -> None:
        self._match, self._ground = match, Ground(match)
        self._waves_told, self._told_until = match.log.first_wave, match.seconds
        while self._has_ended(self._waves_told):
            self._waves_told += 1
        self._trust = trust(match)
        self._lanes: dict[tuple[Kind, int], str] = {}  # the favourite of each kind from each entry
        self._said: dict[tuple[Topic, Plot | None], int] = {}  # the wave in which each last was

    def news(self) -> list[News]:
        """The lines for the next wave that has come to its end; none until one has."""
        log = self._match.log
        wave = max(self._waves_told, log.first_wave)
        if not self._has_ended(wave):
            return []
        raids, fresh = log.waves[wave], bisect_right(log.tidings, self._told_until, key=lambda t: t.seconds)
        self._waves_told, self._told_until = wave + 1, self._match.seconds
        escort = self._match.level.mode == Mode.ESCORT
        learned = [
            News(each.text, each.plot, each.topic, each.feared)
            for each in islice(self._unsaid(wave, fresh), LINES)
        ]
        lanes = [] if escort else [*self._new_lanes(raids)]
        outcome = [News(self._party(wave)) if escort else self._outcome(wave, raids)]
        general = map(News, chain(self._misled(raids), self._changed_trust()))
        return [*islice(chain(learned, general, lanes), LINES)] or outcome

    def _has_ended(self, wave: int) -> bool:
        waves = self._match.log.waves
        all_out = wave + 1 < len(waves) or not self._match.state.world.state.all_waiting
        return wave < len(waves) and all_out and all(raid.fate is not None for raid in reversed(waves[wave]))

    def _unsaid(self, wave: int, first_tiding: int) -> Iterator[Insight]:
        """One of each topic, since two towers side by side tell the same story."""
        topics = set()
        for insight in Reading(self._match, self._ground).of_wave(
            wave, self._match.log.tidings[first_tiding:]
        ):
            subject = insight.topic, None if insight.topic in SAME_EVERYWHERE else insight.plot
            last = self._said.get(subject)
            lately = (
                last is not None and wave - last < WAVES_UNTIL_REPEATED and insight.topic != Topic.CAPTAIN
            )
            if not lately and insight.topic not in topics:
                topics.add(insight.topic)
                self._said[subject] = wave
                yield insight

    def _changed_trust(self) -> Iterator[str]:
        now = trust(self._match)
        hint = max(now, key=lambda hint: abs(now[hint] - self._trust[hint]), default=None)
        if hint and abs(now[hint] - self._trust[hint]) >= CHANGE_OF_TRUST:
            before, after = self._trust[hint], now[hint]
            self._trust[hint] = after
            yield (
                f"The {hint.kind.plural} now heed {WARNINGS[hint.source]} {hint.missile} "
                f"{'more' if after > before else 'less'}: it takes {after:.0%} off a route's worth, "
                f"where it took {before:.0%}."
            )

    def _misled(self, raids: list[Raid]) -> Iterator[str]:
        members = self._match.members
        followed = ((raid.kind, raid.fell_copying) for raid in raids if raid.fate == Happening.KILLED)
        misled = Counter((kind, t) for kind, t in followed if t is not None and members[t].kind != kind)
        for (kind, teacher), count in misled.most_common(1):
            if count >= 2:
                name, teachers_kind, *_ = members[teacher]
                yield f"{count} {kind.plural} fell while copying {name}, {teachers_kind.body.one}."

    def _new_lanes(self, raids: list[Raid]) -> Iterator[News]:
        parties: dict[tuple[Kind, int], Counter[str]] = defaultdict(Counter)
        for raid in raids:
            if lane := self._ground.lane(raid.route):
                parties[self._ground.party(raid)][lane] += 1
        for party, lanes in parties.items():
            (favourite, count), former = lanes.most_common(1)[0], self._lanes.get(party)
            if count >= SEVERAL:
                self._lanes[party] = favourite
                kin_there = any(former in other for (kind, _), other in parties.items() if kind == party[0])
                if former and not kin_there:
                    own = (raid for raid in raids if self._ground.party(raid) == party)
                    if way := self._ground.way_in(own, favourite):
                        text = f"The {party[0].plural} have given up their old way in, and now come by"
                        yield News(f"{text} {self._match.letters.of(way)}.", way)

    def _outcome(self, wave: int, raids: list[Raid]) -> News:
        entered = [raid for raid in raids if raid.fate == Happening.ENTERED]
        if not entered:
            return News(f"None of the {len(raids)} in wave {wave + 1} got in.")
        counts = " and ".join(
            f"{n} {kind.plural}" if n > 1 else kind.body.one
            for kind, n in sorted(Counter(r.kind for r in entered).items())
        )
        lane, count = Counter(self._ground.lane(raid.route) for raid in entered).most_common(1)[0]
        text = f"{counts[0].upper()}{counts[1:]} of wave {wave + 1} got in"
        if count < SEVERAL or not (way := self._ground.way_in(entered, lane)):
            return News(f"{text}.")
        share = "all" if count == len(entered) else count
        return News(f"{text}, {share} by way of {self._match.letters.of(way)}.", way)

    def _party(self, wave: int) -> str:
        party = [journey for journey in self._match.log.journeys.values() if journey.wave == wave]
        catchers = Counter(self._match.members[j.catcher].kind for j in party if j.catcher is not None)
        if not catchers:
            return f"They caught none of the {len(party)}."
        by = " and ".join(f"{count} by {kind.plural}" for kind, count in sorted(catchers.items()))
        return f"They caught {catchers.total()} of the {len(party)}: {by}."
