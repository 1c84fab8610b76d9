"""What a hunter senses. It weighs whole plans: which villager, where to meet it, and which way round.

The plans come from the terrain and from what the villagers can be seen to do; towers play no part in making them.
For each, a hunter senses how much of it lies under arrows and under stones, as its wave scouted them. No sense
knows what kills whom, and which plan is best is for the memes alone to say.
"""

from homeland_defense.sim.field import MOVES, NONE, Field
from homeland_defense.sim.parties import FAR, GRASP, apart
from homeland_defense.sim.rules import STALL_STEPS
from homeland_defense.sim.senses import AHEAD, GRADES, LEVELS
from homeland_defense.sim.villagers import Villager, Whereabouts
from homeland_defense.sim.world import FEATURES, MARKS, PLANS, QUARRIES, Raider, World
from memas_core.compiled import routine

VERSION = 1  # brains record it
CHASE = 0  # the mark that is the villager itself; the others divide its way home evenly
LURK = PLANS - 1  # stay where it is for a while
ARROWS, STONES, TIME, RIVALS, STANDING, LAST_CHANCE = range(FEATURES // 2)  # the complements follow
BANKS = (*(int(plan // MOVES % MARKS != CHASE) for plan in range(LURK)), 2)

WAIT_TICKS = 8
POUNCE = 8  # the squared distance within which a hunter makes straight for its quarry
SWERVE_STEPS, BEAR_STEPS = 4, 5  # LEFT and RIGHT go square to the way, then bear as the other two do


def parts_of(plan: int) -> tuple[int, int, int]:
    """Which of the nearest villagers, which mark, and which Move."""
    return plan // (MARKS * MOVES), plan // MOVES % MARKS, plan % MOVES


split = routine(parts_of)


@routine
def mark_step(villager: Villager, mark: int) -> int:
    """How many steps along a villager's expected way a mark lies."""
    return (villager.foreseen - 2) * mark // (MARKS - 1) if villager.foreseen > 1 else 0


@routine
def next_heading(field: Field, cell: int, prey: int, place: int, move: int, steps: int) -> int:
    """The step of a plan after so many of them, or NONE to wait. `place` is NONE in a chase."""
    aim = prey if place == NONE or apart(field.cells, cell, prey) <= POUNCE else place
    if cell == aim:
        return NONE
    heading, veer = field.walks[aim, cell].heading + 0, move - AHEAD
    if abs(veer) == 2:
        steps -= SWERVE_STEPS
        veer = veer if steps < 0 else veer // 2
    veered = (heading + veer) & 7
    if steps < BEAR_STEPS and apart(field.cells, cell, aim) > POUNCE and is_open(field, cell, veered):
        return veered
    return heading


@routine
def is_open(field: Field, cell: int, heading: int) -> bool:
    return bool(field.neighbours[cell, heading] != NONE)


@routine
def imagine(field: Field, world: World, raider: Raider, plan: int) -> tuple[int, int, int, int]:
    """Walk a plan in thought: the ticks until the meeting (or NONE), the cells under arrows and under stones,
    and the steps that the villager would have had left."""
    which, mark, move = split(plan)
    villager, sightings = world.villagers[raider.quarries[which]], world.reports[raider.report]
    last, marked = villager.foreseen - 1, mark_step(villager, mark)
    place = NONE if mark == CHASE else villager.ahead[marked] + 0
    stays = mark == CHASE and villager.origin == villager.cell
    cell, ticks, along, arrows, stones = raider.cell, 0, 0, 0, 0
    for step in range(STALL_STEPS - raider.steps):
        while (
            not stays and along < last and villager.left + villager.after[along] <= world.state.tick + ticks
        ):
            along += 1
        prey = villager.ahead[along] + 0
        if (along == last and not stays) or (mark != CHASE and along > marked + 1):
            break
        if apart(field.cells, cell, prey) <= GRASP:
            return ticks, arrows, stones, last - along
        heading = next_heading(field, cell, prey, place, move, step)
        if heading == NONE:
            ticks += WAIT_TICKS
        else:
            cell = field.neighbours[cell, heading]
            ticks += field.terms.step_ticks[raider.kind, heading & 1]
        arrows += sightings[cell].cover[0]
        stones += sightings[cell].cover[1]
    return NONE, arrows, stones, 0


@routine
def spot_quarries(field: Field, world: World, raider: Raider) -> None:
    """The villagers with the shortest walks to them, the nearest first."""
    nearer = NONE
    for which in range(QUARRIES):
        least = FAR
        for index in range(len(world.villagers)):
            villager = world.villagers[index]
            if villager.status == Whereabouts.OUTSIDE:
                rank = field.walks[villager.cell, raider.cell].length * len(world.villagers) + index
                if nearer < rank < least:
                    least = rank
        raider.quarries[which], nearer = NONE if least == FAR else least % len(world.villagers), least


@routine
def sense_plans(field: Field, world: World, raider: Raider) -> None:
    """Fill `world.senses` and `world.possible`. A straight chase is always possible, however hopeless."""
    spot_quarries(field, world, raider)
    knobs = field.terms.knobs
    for plan in range(PLANS):
        which, mark, move = split(plan)
        quarry = raider.quarries[0 if plan == LURK else which]
        world.possible[plan] = False
        if quarry == NONE:
            continue
        villager, senses = world.villagers[quarry], world.senses[plan]
        if plan == LURK:
            if knobs[1] == 0:
                continue
            cover = world.reports[raider.report][raider.cell].cover
            ticks, arrows, stones, left = 0, 3 * cover[0], 3 * cover[1], villager.foreseen
        else:
            ticks, arrows, stones, left = imagine(field, world, raider, plan)
            if ticks == NONE and (mark != CHASE or move != AHEAD):
                continue
        world.possible[plan] = True
        senses[ARROWS] = GRADES[min(int(arrows * knobs[2]), len(GRADES) - 1)]
        senses[STONES] = GRADES[min(int(stones * knobs[2]), len(GRADES) - 1)]
        senses[TIME] = LEVELS if ticks == NONE else min(int(ticks / knobs[3]), LEVELS - 1)
        senses[RIVALS] = min(LEVELS, int(knobs[4] * max(0, villager.hunters - (raider.quarry == quarry))))
        senses[STANDING] = int(knobs[5]) * (villager.origin == villager.cell)
        senses[LAST_CHANCE] = max(0, int(knobs[6] - left * knobs[7]))
        for feature in range(FEATURES // 2):
            senses[FEATURES // 2 + feature] = LEVELS - senses[feature]
