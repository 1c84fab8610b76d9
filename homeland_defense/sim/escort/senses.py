"""What a hunter senses. It weighs whole plans: which villager, where to meet it, and which way round.

The plans come from the terrain and from what the villagers can be seen to do; towers play no part in making them.
For each, a hunter senses how much of it lies under each missile, as far as it knows. No sense knows what
kills whom, and which plan is best is for the memes alone to say.
"""

from homeland_defense.content.rule_set import RuleSet
from homeland_defense.content.rules import Move
from homeland_defense.sim.battle import exposure
from homeland_defense.sim.battle.memory import TRODDEN, picture
from homeland_defense.sim.battle.scouting import show
from homeland_defense.sim.escort.parties import GRASP, is_exposed
from homeland_defense.sim.state.field import AHEAD, FAR, LEVELS, MOVES, NONE, Field, apart
from homeland_defense.sim.state.villagers import FORESIGHT, Villager
from homeland_defense.sim.state.world import ALARMED, FEARED, QUARRIES, SCOUTED, WALLS, Raider, World
from memas_core.jit.compiled import inlined, routine

MARKS = 6  # places at which to meet a villager
PLANS = QUARRIES * MARKS * MOVES + 1  # every Move is a way round
CHASE = 0  # the mark that is the villager itself; the others divide its way to the yard evenly
LURK = PLANS - 1  # stay where it is for a while

TICKS_PER_LEVEL = 40
WAIT_TICKS = 8  # a step on the spot
LURK_STEPS = 3
POUNCE = 8  # the squared distance within which a hunter makes straight for its quarry
SWERVE_STEPS, BEAR_STEPS = 4, 5  # LEFT and RIGHT go square to the way, then bear as the other two do


def sense_names(rules: RuleSet) -> list[str]:
    return [*exposure.sense_names(rules), "time", "villager stands"]


def option_names(rules: RuleSet) -> list[str]:
    plans = map(parts_of, range(LURK))
    return [*(f"villager {which}, mark {mark}, {Move(move).word}" for which, mark, move in plans), "lurk"]


def banks(rules: RuleSet) -> tuple[int, ...]:
    """Chasing, cutting off and lurking are each learned as one thing."""
    return (*(int(plan // MOVES % MARKS != CHASE) for plan in range(LURK)), 2)


def parts_of(plan: int) -> tuple[int, int, int]:
    """Which of the nearest villagers, which mark, and which Move."""
    return plan // (MARKS * MOVES), plan // MOVES % MARKS, plan % MOVES


split = inlined(parts_of)


@inlined
def mark_step(villager: Villager, mark: int) -> int:
    """How many steps along a villager's expected way a mark lies."""
    return (villager.foreseen - 2) * mark // (MARKS - 1) if villager.foreseen > 1 else 0


@inlined
def place_of(villager: Villager, mark: int) -> int:
    return NONE if mark == CHASE else villager.ahead[mark_step(villager, mark)] + 0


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
    veers = steps < BEAR_STEPS and apart(field.cells, cell, aim) > POUNCE
    aside = field.neighbours[cell, veered]
    dead_end = aside == NONE or (field.terms.by_routes and field.walks[aim, aside].next == cell)
    return veered if veers and not dead_end else heading


@routine
def imagine(field: Field, world: World, raider: Raider, plan: int) -> tuple[int, int, int, int, int]:
    """Walk a plan in thought: the ticks until the meeting (or NONE), and its sums of `world.known`."""
    which, mark, move = split(plan)
    villager, view = world.villagers[raider.quarries[which]], world.known
    last, marked = villager.foreseen - 1, mark_step(villager, mark)
    place, stays = place_of(villager, mark), mark == CHASE and villager.origin == villager.cell
    cell = raider.cell
    ticks = along = scouted = alarmed = feared = walls = 0
    for step in range(min(FORESIGHT, field.terms.stall_steps - raider.steps)):
        while (
            not stays and along < last and villager.left + villager.after[along] <= world.state.tick + ticks
        ):
            along += 1
        prey = villager.ahead[along] + 0
        if (along == last and not stays) or (mark != CHASE and along > marked + 1):
            break
        if apart(field.cells, cell, prey) <= GRASP:
            return ticks, scouted, alarmed, feared, walls
        heading = next_heading(field, cell, prey, place, move, step)
        if heading == NONE:
            ticks += WAIT_TICKS
        else:
            cell = field.neighbours[cell, heading]
            ticks += field.terms.step_ticks[raider.kind, heading & 1]
        scouted, alarmed = scouted + view[cell, SCOUTED], alarmed + view[cell, ALARMED]
        feared, walls = feared + view[cell, FEARED], walls + view[cell, WALLS]
    return NONE, scouted, alarmed, feared, walls


@routine
def spot_quarries(field: Field, world: World, raider: Raider) -> None:
    """The exposed villagers with the shortest walks to them, the nearest first."""
    nearer = NONE
    for which in range(QUARRIES):
        least = FAR
        for index in range(len(world.villagers)):
            villager = world.villagers[index]
            if is_exposed(field, villager):
                rank = field.walks[villager.cell, raider.cell].length * len(world.villagers) + index
                if nearer < rank < least:
                    least = rank
        raider.quarries[which], nearer = NONE if least == FAR else least % len(world.villagers), least


@inlined
def wheels_about(field: Field, world: World, raider: Raider, plan: int) -> bool:
    """Whether a plan would turn a raider who is on the move back the way that it came."""
    which, mark, move = split(plan)
    villager = world.villagers[raider.quarries[which]]
    heading = next_heading(field, raider.cell, villager.cell, place_of(villager, mark), move, 0)
    return raider.origin != raider.cell and heading != NONE and 3 <= (heading - raider.heading) & 7 <= 5


@inlined
def put(world: World, plan: int, graded: int, ticks: int, villager: Villager) -> None:
    world.grades[graded] = LEVELS if ticks == NONE else min(ticks // TICKS_PER_LEVEL, LEVELS - 1)
    world.grades[graded + 1] = (villager.origin == villager.cell) * LEVELS // 2
    show(world, plan)


@inlined
def are_alike(world: World, plan: int, other: int) -> bool:
    """Whether a mind cannot tell two plans apart."""
    for sense in range(len(world.sensed) - 1, -1, -1):  # the last differ most often
        if world.senses[plan, sense] != world.senses[other, sense]:
            return False
    return (split(plan)[1] == CHASE) == (split(other)[1] == CHASE)


@routine
def keep_the_quicker(world: World, plan: int, ticks: int) -> None:
    """Of plans that look alike only the quickest is offered, or a hunter would waver among them."""
    world.bids[plan] = FAR if ticks == NONE else ticks
    for other in range(plan):
        if world.possible[other] and are_alike(world, plan, other):
            world.possible[other if world.bids[plan] < world.bids[other] else plan] = False
            break


@routine
def sense_plans(field: Field, world: World, index: int) -> None:
    """Fill `world.senses` and `world.possible`. A plan is possible if it would end in a meeting.

    So are lurking and a straight chase, however hopeless, since villagers may stop or turn.
    No other plan may wheel a hunter about, and none may retrace its steps, or it would dither.
    """
    raider = world.raiders[index]
    spot_quarries(field, world, raider)
    picture(field, world, index)
    for plan in range(LURK):
        which, mark, move = split(plan)
        world.possible[plan] = False
        straight_chase = mark == CHASE and move == AHEAD
        if raider.quarries[which] != NONE and (
            straight_chase or not wheels_about(field, world, raider, plan)
        ):
            villager = world.villagers[raider.quarries[which]]
            ticks, scouted, alarmed, feared, walls = imagine(field, world, raider, plan)
            world.possible[plan] = (straight_chase or ticks != NONE) and walls < TRODDEN
            if world.possible[plan]:
                graded = exposure.grade(field, world, scouted, alarmed, feared, walls)
                put(world, plan, graded, ticks, villager)
                if field.terms.by_routes:
                    keep_the_quicker(world, plan, ticks)
    here, world.possible[LURK] = world.known[raider.cell], True
    scouted, alarmed, feared = (
        LURK_STEPS * here[SCOUTED],
        LURK_STEPS * here[ALARMED],
        LURK_STEPS * here[FEARED],
    )
    graded = exposure.grade(field, world, scouted, alarmed, feared, 0)
    put(world, LURK, graded, 0, world.villagers[raider.quarries[0]])
