"""The defenders that read the raiders, and build what kills them just ahead of them.

`counter` uses towers alone. `warden` also uses every other piece, and the raiders' fear: it moves a tower that they
have come to dread, since they will keep clear of its plot for nothing. Both know only what is on the
screen: the raiders and their routes, the ground that they fear, and their own pieces and gold.
"""

from homeland_defense.defenders.defender import (
    Defender,
    can_build,
    follow_plan,
    keep_habit,
    wave_is_near,
)
from homeland_defense.defenders.traffic import expected_kills, read_traffic
from homeland_defense.sim.battle.memory import FAINT
from homeland_defense.sim.orders import give, price_of, sale_value, standing
from homeland_defense.sim.state.commands import Order
from homeland_defense.sim.state.field import (
    COMPANY,
    DECOY,
    NONE,
    PALISADE,
    TOWER,
    TRAP,
    Field,
    cell_at,
    within,
)
from homeland_defense.sim.state.world import World
from memas_core.jit.compiled import inlined, routine


@routine
def feared(world: World, plot: int) -> float:
    """The share of the raiders who dread a plot."""
    count = 0
    for raider in range(len(world.raiders)):
        count += world.beliefs[raider, plot].dread >= FAINT
    return count / len(world.raiders)


@inlined
def distance_of(field: Field, plot: int) -> int:
    return field.cells[cell_at(field, field.plots[plot].x, field.plots[plot].y)].distance


@inlined
def is_planned(defender: Defender, plot: int) -> bool:
    planned = False
    for step in defender.plan[: defender.progress.steps_done]:
        planned |= step.plot == plot
    return planned


@routine
def is_short_of_rovers(field: Field, world: World, defender: Defender) -> bool:
    rovers = 0
    for tower in world.towers[: world.state.towers]:
        rovers += field.arms[tower.weapon].role == TOWER and not is_planned(defender, tower.plot)
    return rovers < defender.habits.roving


@routine
def idlest_tower(field: Field, world: World, defender: Defender) -> tuple[int, float]:
    """The slot of the tower that would be missed least, or NONE, and how much it would be missed."""
    idlest, least, habits = NONE, 0.0, defender.habits
    for slot in range(world.state.towers if world.state.sales < min(1, field.terms.sales_per_wave) else 0):
        tower = world.towers[slot]
        arm, idle = field.arms[tower.weapon], world.state.tick - tower.last_kill
        if arm.role == TOWER and idle >= habits.least_idle and not is_planned(defender, tower.plot):
            worth = expected_kills(field, defender.traffic[tower.plot], tower.weapon, arm.reload)
            worth -= habits.idleness * idle + habits.remoteness * distance_of(field, tower.plot)
            worth -= habits.fear * feared(world, tower.plot) if habits.fear else 0.0
            if idlest == NONE or worth < least:
                idlest, least = slot, worth
    return idlest, least


@routine
def spring_ambush(field: Field, world: World, defender: Defender, saving: bool) -> bool:
    """One who is `saving` its gold builds only in place of a tower that it sells."""
    state, habits, idlest = world.state, defender.habits, idlest_tower(field, world, defender)[0]
    purse = state.gold + (0 if idlest == NONE else sale_value(field, world.towers[idlest]))
    if saving and idlest == NONE:
        return False
    best_plot, best_weapon, most = NONE, NONE, 0.0
    for weapon in range(len(field.arms)):
        arm, price = field.arms[weapon], price_of(field, world, weapon)
        if price > purse or arm.role != TOWER or not can_build(field, weapon):
            continue
        enough = habits.kills_to_build if price <= state.gold and not saving else habits.kills_to_move
        enough = habits.kills_when_rich if state.gold >= habits.rich * price else enough
        for plot in range(len(field.plots)):
            if world.slots[plot] == NONE and defender.traffic[plot].counted != NONE:
                kills = expected_kills(field, defender.traffic[plot], weapon, arm.ambush_reload)
                merit = kills - habits.nearness * distance_of(field, plot)
                if kills >= enough and (best_plot == NONE or merit > most):
                    best_plot, best_weapon, most = plot, weapon, merit
    if best_plot != NONE and (saving or state.gold < price_of(field, world, best_weapon)):
        give(field, world, Order.SELL.value, world.towers[idlest].plot, NONE)
    return best_plot != NONE and give(field, world, Order.BUILD.value, best_plot, best_weapon)


@routine
def upgrade(field: Field, world: World, defender: Defender) -> bool:
    """The upgrade that promises most further kills."""
    best_plot, best_weapon, most = NONE, NONE, defender.habits.kills_to_upgrade
    for tower in world.towers[: world.state.towers]:
        passing = defender.traffic[tower.plot]
        for weapon in range(len(field.arms)):
            arm = field.arms[weapon]
            if arm.offered and weapon != arm.base == tower.weapon and arm.price <= world.state.gold:
                gain = expected_kills(field, passing, weapon, arm.reload)
                gain -= expected_kills(field, passing, tower.weapon, field.arms[tower.weapon].reload)
                if gain > most:
                    best_plot, best_weapon, most = tower.plot, weapon, gain
    return best_plot != NONE and give(field, world, Order.UPGRADE.value, best_plot, best_weapon)


@routine
def fire_on(field: Field, world: World, plot: int) -> float:
    """How many towers reach a plot."""
    count, cell = 0.0, cell_at(field, field.plots[plot].x, field.plots[plot].y)
    for tower in world.towers[: world.state.towers]:
        arm = field.arms[tower.weapon]
        count += arm.role == TOWER and within(field, cell, tower.x, tower.y, arm.reach)
    return count


@routine
def merit_of(field: Field, world: World, defender: Defender, weapon: int, plot: int) -> float:
    """What a piece that is no tower would be worth on a plot, where 1 is just worth having."""
    arm, habits, passing = field.arms[weapon], defender.habits, defender.traffic[plot]
    crossing = passing.crossing * (habits.narrowness if passing.narrow else 1.0)
    if arm.role == TRAP:
        return habits.trapping * crossing
    if arm.role == PALISADE:  # it holds them under fire
        return (
            habits.walling
            * crossing
            * min(3.0, fire_on(field, world, plot))
            / (1.0 + standing(field, world, weapon))
        )
    if arm.role == DECOY:  # it closes a lane that nothing covers, for the waves to come
        return (
            habits.decoying
            * crossing
            / (1.0 + fire_on(field, world, plot))
            / (1.0 + standing(field, world, weapon))
        )
    return habits.marching * expected_kills(field, passing, weapon, arm.reload)


@routine
def use_pieces(field: Field, world: World, defender: Defender) -> bool:
    order, source, detail, most = NONE, NONE, NONE, 1.0
    for weapon in range(len(field.arms)):
        arm, company = field.arms[weapon], NONE
        if arm.role == TOWER or not can_build(field, weapon):
            continue
        for tower in world.towers[: world.state.towers if arm.role == COMPANY else 0]:
            company = tower.plot if tower.weapon == weapon else company
        if company == NONE and price_of(field, world, weapon) > world.state.gold:
            continue
        if company != NONE and world.towers[world.slots[company]].finished > world.state.tick:
            continue
        staying = 0.0 if company == NONE else merit_of(field, world, defender, weapon, company)
        for plot in range(len(field.plots)):
            if world.slots[plot] == NONE and defender.traffic[plot].counted != NONE:
                merit = merit_of(field, world, defender, weapon, plot) - staying
                if company != NONE:
                    walk = field.marches[
                        plot, cell_at(field, field.plots[company].x, field.plots[company].y)
                    ].length
                    merit -= defender.habits.footsore * walk if walk >= 0 else merit
                if merit > most:
                    most, order = merit, Order.BUILD.value if company == NONE else Order.MARCH.value
                    source, detail = (plot, weapon) if company == NONE else (company, plot)
    return order != NONE and give(field, world, order, source, detail)


@routine
def can_act(field: Field, world: World) -> bool:
    """Whether it could give any order at all. If not, it is spared the reading."""
    able = world.state.sales < min(1, field.terms.sales_per_wave)
    for arm in field.arms:
        able |= arm.offered and (arm.price <= world.state.gold or arm.role == COMPANY)
    return able


@routine
def read_and_answer(field: Field, world: World, defender: Defender) -> None:
    """It follows its plan with the gold that its roving towers leave."""
    progress, habits, done = defender.progress, defender.habits, defender.progress.steps_done
    planning = done < len(defender.plan)
    saving = planning and not is_short_of_rovers(field, world, defender)
    if saving or (
        planning and world.state.gold >= price_of(field, world, defender.plan[done].weapon) + habits.reserve
    ):
        follow_plan(field, world, defender)
    if progress.steps_done > done:
        return
    if wave_is_near(field, world):
        read_traffic(field, world, defender)
        idlest, missed = idlest_tower(field, world, defender)
        if idlest != NONE and missed < -habits.clearing:
            give(field, world, Order.SELL.value, world.towers[idlest].plot, NONE)
    elif world.state.afield and can_act(field, world):
        read_traffic(field, world, defender)
        used = progress.uses_pieces and use_pieces(field, world, defender)
        if not used and not spring_ambush(field, world, defender, saving) and not planning:
            upgrade(field, world, defender)


@routine
def take_turn(field: Field, world: World, defender: Defender) -> None:
    if defender.progress.reads:
        read_and_answer(field, world, defender)
    elif not keep_habit(field, world, defender):
        follow_plan(field, world, defender)
