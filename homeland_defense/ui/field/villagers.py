"""An escort's villagers, and the ways that they have been told to go. A siege has none."""

from collections.abc import Collection

import numpy as np

from homeland_defense.match.match import Match
from homeland_defense.sim.state.villagers import Whereabouts, villager_name
from homeland_defense.ui.field.atlas import rows_of
from homeland_defense.ui.field.batch import WHITE
from homeland_defense.ui.field.painter import DARK_TEAL, PALE_TEAL, Painter, in_plots
from homeland_defense.ui.field.projection import Numbers, Projection
from homeland_defense.ui.field.raiders import facing_of, show_through, under
from homeland_defense.ui.sprites import WALK_FRAMES

HEIGHT, SIZE = 0.58, 1.1
FRAMES_PER_TICK = 0.9


class Villagers:
    """`x` and `y` hold where each was last seen; `seen` indexes those who are in sight now."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self.x, self.y = np.zeros((2, len(self._table)))
        self._families = [
            "goodwife" if villager_name(who).split()[0].endswith(("a", "ith", "wyn")) else "farmer"
            for who in range(len(self._table))
        ]
        self._ways: dict[int, tuple[bytes, Numbers]] = {}
        self.seen: list[int] = []
        self._poses: dict[int, tuple[int, int]] = {}  # facing, frame

    @property
    def _table(self) -> Numbers:
        return self._match.state.world.villagers

    def move(self, now: float) -> None:
        if len(self._table):
            party = self._match.villagers(now - self._match.tick)
            who = party.villager
            self.seen, self.x[who], self.y[who] = who.tolist(), in_plots(party.x), in_plots(party.y)
            frames = (now * FRAMES_PER_TICK + who * 2.3).astype(int) % WALK_FRAMES * party.walking
            poses = zip(facing_of(party.heading).tolist(), frames.tolist(), strict=True)
            self._poses.update(zip(self.seen, poses, strict=True))

    def place(self, villager: int) -> tuple[float, float]:
        return float(self.x[villager]), float(self.y[villager])

    def middle(self, group: list[int]) -> tuple[float, float]:
        return float(self.x[group].mean()), float(self.y[group].mean())

    def group(self, status: Whereabouts) -> list[int]:
        return np.flatnonzero(self._table["status"] == status).tolist()

    def idle(self, group: list[int]) -> list[int]:
        """Those with nowhere to go."""
        return [who for who, goals in zip(group, self._table["goals"][group], strict=True) if not goals]

    def sprite(self, villager: int) -> str:
        way, frame = self._poses.get(villager, (1, 0))
        return f"{self._families[villager]}/walk-{way}-{frame}"

    def at(self, projection: Projection, across: float, up: float) -> int | None:
        """The villager whose body is under a screen point."""
        return under(projection, self.seen, self.x, self.y, SIZE, (across, up))

    def within(
        self, projection: Projection, one: tuple[float, float], other: tuple[float, float]
    ) -> list[int]:
        """Those who are at least partly in the box between two screen points."""
        bodies = np.transpose(projection.to_screen(self.x[self.seen], self.y[self.seen], HEIGHT / 2))
        reach = np.array([0.1, HEIGHT / 2]) * projection.scale
        inside = (bodies > np.minimum(one, other) - reach) & (bodies < np.maximum(one, other) + reach)
        return [who for who, both in zip(self.seen, inside.all(axis=1), strict=True) if both]

    def draw(self, painter: Painter, led: Collection[int], tall: Numbers) -> None:
        if not self.seen:
            return
        for who in self.seen:
            self._draw_way(painter, who, 1.0 if who in led else 0.45)
        chosen = list(led)
        for radius, colour in ((0.29, DARK_TEAL), (0.26, WHITE)):
            painter.lay("mark/ring", self.x[chosen], self.y[chosen], radius, colour)
        rows = rows_of(map(self.sprite, self.seen))
        x, y = self.x[self.seen], self.y[self.seen]
        painter.stand(rows, x, y, size=SIZE)
        show_through(painter, tall, rows, x, y, SIZE)

    def _draw_way(self, painter: Painter, who: int, strength: float) -> None:
        villager = self._table[who]
        if not villager.goals:
            return
        orders = np.append(villager.goal[: villager.goals], villager.cell).tobytes()
        if self._ways.get(who, (b"",))[0] != orders:
            self._ways[who] = orders, in_plots(np.transpose(self._match.way_of(who)))
        x, y = np.column_stack([self.place(who), self._ways[who][1]])
        painter.trace(x, y, 0.0, 3.2, DARK_TEAL, 0.7 * strength)
        painter.trace(x, y, 0.0, 1.3, PALE_TEAL, strength)
        for radius, colour in ((0.11, DARK_TEAL), (0.07, PALE_TEAL)):
            painter.lay("mark/dot", x[-1], y[-1], radius, colour, strength)
