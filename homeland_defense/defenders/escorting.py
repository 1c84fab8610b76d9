"""What scripted defenders do in an escort, from what is on the screen.

All of them lead each party home by way of their towers, and may shelter under one while its prey is near.
`counter` also builds beside the villagers, against the kind that is closing in.
"""

import random

from homeland_defense.content.level import Level
from homeland_defense.defenders.defender import Charge, Defender, follow_plan, keep_habit, killer_of
from homeland_defense.sim.escort.parties import is_exposed
from homeland_defense.sim.orders import give, price_of, sale_value
from homeland_defense.sim.state.commands import Order
from homeland_defense.sim.state.field import FAR, NONE, Field, apart, cell_at, within
from homeland_defense.sim.state.villagers import WAYPOINTS, Villager, Whereabouts
from homeland_defense.sim.state.world import World
from memas_core.jit.compiled import routine
from memas_core.jit.records import Table

DETOUR, HOP = 12, 15  # in walking lengths: how far out of the way a tower may be, and how much nearer home
BESIDE = 4  # these three are squared distances: from a tower that shelters,
NEAR = 7 * 7  # from a raider who is worth sheltering from,
CLOSING = 10 * 10  # and from one who is worth building against


def new_charges(level: Level, seed: int | str) -> Table[Charge]:
    """People differ, so a party may go all together or in file, and may shelter for long or never."""
    chance, charges = random.Random(f"{seed}/leading"), Charge.table(level.villagers)
    rows = []
    for _, wave in level.schedule if level.villagers else ():
        file, patience = chance.choice((0, 1, 2)), chance.choice((0, 8, 16))
        rows += [(member * file, patience) for member in range(wave.villagers)]
    charges[:] = rows
    return charges


@routine
def raiders_within(field: Field, world: World, cell: int, kind: int, reach: int) -> int:
    count = 0
    for slot in range(world.state.afield):
        raider = world.raiders[world.afield[slot]]
        count += raider.kind == kind and apart(field.cells, raider.nearest, cell) <= reach
    return count


@routine
def killers_within(field: Field, world: World, cell: int, kind: int, reach: int) -> int:
    """Towers near a cell that kill a kind with one shot."""
    count = 0
    for slot in range(world.state.towers):
        tower = world.towers[slot]
        count += field.arms[tower.weapon].kills[kind] >= 1.0 and within(field, cell, tower.x, tower.y, reach)
    return count


@routine
def had_better_stay(field: Field, world: World, villager: Villager) -> bool:
    """Raiders are near, and a tower beside it kills every one of them."""
    threatened = False
    for kind in range(field.terms.kinds):
        if raiders_within(field, world, villager.cell, kind, NEAR):
            if not killers_within(field, world, villager.cell, kind, BESIDE):
                return False
            threatened = True
    return threatened


@routine
def next_shelter(field: Field, world: World, cell: int) -> int:
    """The cell of the nearest tower on the way home, or NONE."""
    shelter, nearest = NONE, FAR
    for slot in range(world.state.towers):
        there = cell_at(field, world.towers[slot].x, world.towers[slot].y)
        walk, gain = field.walks[there, cell].length, field.cells[cell].distance - field.cells[there].distance
        if gain >= HOP and walk - gain <= DETOUR and walk < nearest:
            shelter, nearest = there, walk
    return shelter


@routine
def lead_home(field: Field, world: World, index: int) -> None:
    cell = world.villagers[index].cell
    for _ in range(WAYPOINTS - 1):
        cell = next_shelter(field, world, cell)
        if cell == NONE:
            break
        give(field, world, Order.LEAD_ON.value, index, field.neighbours[cell, index & 7])
    give(field, world, Order.LEAD_ON.value, index, field.homeward[0])


@routine
def lead_villagers(field: Field, world: World, charges: Table[Charge]) -> None:
    for index in range(len(charges)):
        villager, charge = world.villagers[index], charges[index]
        if villager.status != Whereabouts.OUTSIDE:
            continue
        if charge.held:
            charge.held -= 1
        elif charge.patience and is_exposed(field, villager) and had_better_stay(field, world, villager):
            charge.patience -= 1
            if villager.goals:
                give(field, world, Order.LEAD.value, index, villager.cell)
        elif not villager.goals:
            lead_home(field, world, index)


@routine
def guard_villagers(field: Field, world: World) -> None:
    """Build just ahead of the villager in most danger. When short, sell a tower that the party has left behind."""
    spot, weapon, worst, reach = NONE, NONE, 0.9, field.arms[0].reach
    for villager in world.villagers:
        for kind in range(field.terms.kinds if is_exposed(field, villager) and villager.foreseen else 0):
            ahead = villager.ahead[min(2, villager.foreseen - 1)] + 0
            danger = raiders_within(field, world, ahead, kind, CLOSING) / (
                1.0 + 2.0 * killers_within(field, world, ahead, kind, reach)
            )
            if danger > worst:
                spot, weapon, worst = ahead, killer_of(field, kind), danger
    if spot == NONE or weapon == NONE:
        return
    site, nearest, price = NONE, reach, price_of(field, world, weapon)
    for plot in range(len(field.plots)):
        gap = apart(field.cells, spot, cell_at(field, field.plots[plot].x, field.plots[plot].y))
        if gap < nearest and world.slots[plot] == NONE:
            site, nearest = plot, gap
    spare, farthest = NONE, field.cells[spot].distance + HOP
    for slot in range(world.state.towers):
        tower = world.towers[slot]
        behind = field.cells[cell_at(field, tower.x, tower.y)].distance
        if behind > farthest and world.state.gold < price <= world.state.gold + sale_value(field, tower):
            spare, farthest = tower.plot, behind
    if site != NONE:
        if spare != NONE:
            give(field, world, Order.SELL.value, spare, NONE)
        give(field, world, Order.BUILD.value, site, weapon)


@routine
def take_turn(field: Field, world: World, defender: Defender) -> None:
    lead_villagers(field, world, defender.charges)
    if (
        not keep_habit(field, world, defender)
        and not follow_plan(field, world, defender)
        and defender.progress.reads
    ):
        guard_villagers(field, world)
