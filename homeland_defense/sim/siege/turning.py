"""Whether a remembered place changed a raider's choice of route. It is only told, and changes no match."""

from homeland_defense.sim.battle.memory import FAINT
from homeland_defense.sim.state.events import Happening
from homeland_defense.sim.state.field import LEVELS, NONE, Field, within
from homeland_defense.sim.state.world import World, tell
from memas_core.acting import recall
from memas_core.jit.compiled import routine
from memas_core.society import Society

SOURCES, MEMORY = 3, 2  # `exposure.grade` gives each missile so many senses, and memory is this one of them


@routine
def tell_if_turned(field: Field, world: World, society: Society, index: int, home: int) -> None:
    """Put the choice just made to the same mind again, without its memory of one missile.

    `home` is the raider's row of `field.walks`.
    """
    raider, count = world.raiders[index], len(world.sensed)
    mind = index if raider.copying == NONE else raider.copying
    for sense in range(count):
        missile, shown = world.sensed[sense] // SOURCES, world.shown[index, :, sense]
        if world.sensed[sense] % SOURCES != MEMORY or missile >= field.terms.missiles:
            continue
        fearless, best, its_real_worth, taken_worth, matters = NONE, -1.0, 0.0, 0.0, False
        for option in range(len(shown)):
            matters |= shown[option] > shown[raider.plan]
        for option in range(len(shown) if matters else 0):
            if world.possible[option]:
                worth = real_worth = 0.0
                for grade in (0, shown[option] + 0):  # the second puts the sense back
                    world.senses[option, sense], world.senses[option, count + sense] = grade, LEVELS - grade
                    worth, real_worth = real_worth, recall(society, mind, world.senses, option)[2]
                if worth > best:
                    fearless, best, its_real_worth = option, worth, real_worth
                if option == raider.plan:
                    taken_worth = real_worth
        if its_real_worth < taken_worth:
            plot = shunned_plot(field, world, index, home, raider.goals[fearless] + 0, missile)
            if plot != NONE:
                tell(world, Happening.TURNED, index, plot, raider.cell, fearless)
                return


@routine
def shunned_plot(field: Field, world: World, index: int, home: int, goal: int, missile: int) -> int:
    """The feared plot that the route by way of `goal` passes, and the raider's own passes less than half as much."""
    raider, shunned, most = world.raiders[index], NONE, 0
    for plot in range(len(field.plots)):
        belief, scouted = world.beliefs[index, plot], world.scouted[raider.report, plot]
        remembered = belief.dread >= FAINT and belief.missile == missile and belief.alarmed != raider.raids
        if remembered and (scouted == NONE or field.arms[scouted].disguised):
            direct = cells_near(field, raider.cell, home, goal, plot, missile)
            taken = cells_near(field, raider.cell, home, raider.goal, plot, missile)
            if 2 * taken < direct and direct - taken > most:
                shunned, most = plot, direct - taken
    return shunned


@routine
def cells_near(field: Field, cell: int, home: int, goal: int, plot: int, missile: int) -> int:
    """How many cells of a route that missile would reach from a plot."""
    spot, count = field.plots[plot], 0
    for row in (home + goal, home):
        while field.walks[row, cell].length > 0:
            cell = field.walks[row, cell].next + 0
            count += within(field, cell, spot.x, spot.y, field.terms.missile_reach[missile])
    return count
