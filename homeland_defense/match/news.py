"""A line or two after each wave on what changed, computed from what happened."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from homeland_defense.content.geometry import compass, plot_centre
from homeland_defense.content.rule_set import Kind
from homeland_defense.content.rules import Mode
from homeland_defense.content.terrain import CELLS_PER_PLOT
from homeland_defense.match.log import Raid
from homeland_defense.match.match import Match
from homeland_defense.match.minds import boldness
from homeland_defense.sim.state.events import Happening

LINES = 2
SEVERAL = 3  # fewer raids than this are chance, not news
LESSON = 0.08  # the change in a value that counts as having learned
LANE_RADIUS = 6  # cells from the house at which a lane gets its name


class Herald:
    """Make one when the match begins, and ask it for news as often as you like."""

    def __init__(self, match: Match) -> None:
        self._match, self._waves_told = match, 0
        self._boldness = boldness(match)
        self._lanes: dict[tuple[Kind, int], str] = {}  # the favourite of each kind from each entry
        drawn = match.level.drawn
        (x, y), near = plot_centre(drawn.house), range(-LANE_RADIUS, LANE_RADIUS + 1)
        self._lane_at = {(x + east, y + south): compass(east, south) for east in near for south in near}
        self._entry_of = {plot: entry for entry, plots in drawn.entries.items() for plot in plots}

    def news(self) -> list[str]:
        """The lines for the next wave that has come to its end; none until one has."""
        waves, wave = self._match.log.waves, self._waves_told
        all_out = wave + 1 < len(waves) or not self._match.state.world.state.all_waiting
        if wave == len(waves) or not all_out or any(raid.fate is None for raid in reversed(waves[wave])):
            return []
        self._waves_told += 1
        raids = waves[wave]
        if self._match.level.mode == Mode.ESCORT:
            lines = [*self._lessons(), *self._misled(raids), *self._ambush(raids)]
            return [self._party(wave), *lines][:LINES]
        lines = [*self._lessons(), *self._misled(raids), *self._new_lanes(raids), *self._ambush(raids)]
        return [*lines, self._outcome(raids)][:LINES]

    def _lessons(self) -> Iterator[str]:
        now = boldness(self._match)
        kind, missile = max(now, key=lambda pair: abs(now[pair] - self._boldness[pair]))
        before, after = self._boldness[kind, missile], now[kind, missile]
        if abs(after - before) >= LESSON:
            self._boldness[kind, missile] = after
            yield (
                f"The {kind.word} have learned to fear {missile} "
                f"{'more' if after < before else 'less'}: a walk through them was worth {before:.2f}, now {after:.2f}."
            )

    def _misled(self, raids: list[Raid]) -> Iterator[str]:
        members = self._match.members
        followed = ((raid.kind, raid.fell_copying) for raid in raids if raid.fate == Happening.KILLED)
        misled = Counter((kind, t) for kind, t in followed if t is not None and members[t].kind != kind)
        for (kind, teacher), count in misled.most_common(1):
            if count >= 2:
                name, teachers_kind, *_ = members[teacher]
                yield f"{count} {kind.word} fell while copying {name}, {teachers_kind.body.one}."

    def _new_lanes(self, raids: list[Raid]) -> Iterator[str]:
        """Waves change sides by chance, so a party is compared only with the last from the same side."""
        parties: dict[tuple[Kind, int], Counter[str]] = defaultdict(Counter)
        for raid in raids:
            x, y = raid.route[0]
            if lane := self._lane(raid):
                party = raid.kind, self._entry_of[y // CELLS_PER_PLOT, x // CELLS_PER_PLOT]
                parties[party][lane] += 1
        for party, lanes in parties.items():
            (favourite, count), former = lanes.most_common(1)[0], self._lanes.get(party)
            if count >= SEVERAL:
                self._lanes[party] = favourite
                kin_there = any(former in other for (kind, _), other in parties.items() if kind == party[0])
                if former and not kin_there:
                    yield f"The {party[0].word} have given up the {former} lane for the {favourite}."

    def _ambush(self, raids: list[Raid]) -> Iterator[str]:
        if (count := sum(raid.ambushed for raid in raids)) >= SEVERAL:
            yield f"Towers that they had not scouted felled {count}."

    def _outcome(self, raids: list[Raid]) -> str:
        entered = [raid for raid in raids if raid.fate == Happening.ENTERED]
        if not entered:
            return f"None of the {len(raids)} got in."
        counts = " and ".join(
            f"{n} {kind.word}" for kind, n in sorted(Counter(r.kind for r in entered).items())
        )
        lane, count = Counter(self._lane(raid) for raid in entered).most_common(1)[0]
        return f"{counts} got in" + (f", {count} by the {lane} lane." if count >= SEVERAL else ".")

    def _party(self, wave: int) -> str:
        party = [journey for journey in self._match.log.journeys.values() if journey.wave == wave]
        catchers = Counter(self._match.members[j.catcher].kind for j in party if j.catcher is not None)
        if not catchers:
            return f"They caught none of the {len(party)}."
        by = " and ".join(f"{count} by {kind.word}" for kind, count in sorted(catchers.items()))
        return f"They caught {catchers.total()} of the {len(party)}: {by}."

    def _lane(self, raid: Raid) -> str | None:
        """Where it closed in on the house, if it came so far."""
        return next(filter(None, map(self._lane_at.get, raid.route)), None)
