"""A defence that outside code leads. It sees what is on the screen, and gives the player's own orders."""

from typing import NamedTuple

from homeland_defense.content.level import Level
from homeland_defense.content.rule_set import Weapon
from homeland_defense.content.rules import TICKS_PER_SECOND
from homeland_defense.content.terrain import CELLS_PER_PLOT
from homeland_defense.defenders.scripted import REACTION_TICKS
from homeland_defense.outside.code import Code
from homeland_defense.sim.orders import obey
from homeland_defense.sim.setup import Defence
from homeland_defense.sim.state.commands import Order
from homeland_defense.sim.state.field import NONE
from homeland_defense.sim.state.villagers import Whereabouts
from homeland_defense.sim.tick import MatchState, advance

Plot = tuple[int, int]  # (row, column)


class Walker(NamedTuple):
    number: int
    kind: str
    plot: Plot


class DefenderView:
    """Each order returns whether it was obeyed."""

    def __init__(self, level: Level, match: MatchState) -> None:
        self._level, self._field, self._world = level, match.field, match.world
        self.house, self.plots, self.offered = level.drawn.house, level.plots, level.towers
        self.seconds, self.wave = int(match.world.state.tick) / TICKS_PER_SECOND, int(match.world.state.waves)

    @property
    def gold(self) -> int:
        return int(self._world.state.gold)

    @property
    def towers(self) -> dict[Plot, str]:
        standing = self._world.towers[: self._world.state.towers]
        return {self.plots[tower.plot]: self._level.rules.weapons[tower.weapon].word for tower in standing}

    @property
    def raiders(self) -> list[Walker]:
        world, kinds = self._world, self._level.rules.kinds
        return [
            Walker(
                number, kinds[world.raiders[number].kind].word, self._plot_of(world.raiders[number].nearest)
            )
            for number in world.afield[: world.state.afield].tolist()
        ]

    @property
    def villagers(self) -> list[Walker]:
        return [
            Walker(number, "villager", self._plot_of(villager.nearest))
            for number, villager in enumerate(self._world.villagers)
            if villager.status == Whereabouts.OUTSIDE
        ]

    def build(self, tower: str, plot: Plot) -> bool:
        return self._on_plot(Order.BUILD, plot, self._weapon(tower))

    def upgrade(self, upgrade: str, plot: Plot) -> bool:
        return self._on_plot(Order.UPGRADE, plot, self._weapon(upgrade))

    def sell(self, plot: Plot) -> bool:
        return self._on_plot(Order.SELL, plot, NONE)

    def lead(self, villager: int, plot: Plot) -> bool:
        y, x = (int(part) * CELLS_PER_PLOT + CELLS_PER_PLOT // 2 for part in plot)
        width = self._field.terms.width
        return self._give(Order.LEAD, villager, y * width + x if 0 <= x < width else NONE)

    def call_wave(self) -> bool:
        return self._give(Order.CALL_WAVE, NONE, 0)

    def _weapon(self, word: str) -> Weapon:
        if word not in self._level.rules.towers:
            raise ValueError(
                f"there is no tower called {word!r}; there are {', '.join(self._level.rules.towers)}"
            )
        return self._level.rules.weapon(word)

    def _plot_of(self, cell: int) -> Plot:
        return int(self._field.cells[cell].y) // CELLS_PER_PLOT, int(
            self._field.cells[cell].x
        ) // CELLS_PER_PLOT

    def _on_plot(self, order: Order, plot: Plot, detail: int) -> bool:
        row, column = plot
        return (row, column) in self.plots and self._give(order, self.plots.index((row, column)), detail)

    def _give(self, order: Order, plot: int, detail: int) -> bool:
        return not obey(self._field, self._world, order.value, int(plot), int(detail), True)[0]


def defence_by(code: Code, level: Level) -> Defence:
    """For one match. The code has a turn as often as a scripted defender does."""
    take_turn, last_turn = code.for_one_match(), NONE

    def defend(match: MatchState, until: int) -> None:
        nonlocal last_turn
        now = int(match.world.state.tick)
        if now % REACTION_TICKS == 0 and now != last_turn:
            last_turn = now
            take_turn(DefenderView(level, match))
        advance(match, min(until, now - now % REACTION_TICKS + REACTION_TICKS))

    return defend
