"""Where the match meets whoever steers the raiders: each learns from its last choice, and makes the next."""

from homeland_defense.content.rules import Controller
from homeland_defense.sim.battle.captains import mourn
from homeland_defense.sim.battle.memory import share_news, take_notice
from homeland_defense.sim.state.field import NONE, Field
from homeland_defense.sim.state.world import Raider, Status, World
from memas_core.acting import act, begin, finish, learn
from memas_core.jit.compiled import inlined, routine
from memas_core.society import Society


@inlined
def has_ended(raider: Raider) -> bool:
    """One who gave up has not: where it stood still had a future."""
    return raider.status != Status.AFIELD and raider.status != Status.GAVE_UP


@inlined
def think(field: Field, world: World, society: Society, index: int) -> None:
    raider = world.raiders[index]
    if not raider.chose:
        begin(society, index)
    else:
        society.agents[index].blames = 1 + raider.felled_by  # as `exposure.risks_of` numbers them
        learn(
            society, index, field.mode.reward(field, raider), world.senses, world.possible, has_ended(raider)
        )
    if raider.status == Status.AFIELD:
        option, me = act(society, index, world.senses, world.possible), society.agents[index]
        raider.copying = me.teacher if me.imitated else NONE
        field.mode.take_up(field, world, raider, option)
        if len(world.events):
            field.mode.explain(field, world, society, index)
    else:
        finish(society, index, raider.status == Status.ENTERED)


@inlined
def follow_script(field: Field, world: World, raider: Raider) -> None:
    best, least, costs, senses = NONE, 0.0, world.script[raider.kind], len(world.sensed)
    for option in range(len(world.possible)):
        cost = costs[senses + option]
        for sense in range(senses if world.possible[option] else 0):
            cost += costs[sense] * world.senses[option, sense]
        if world.possible[option] and (best == NONE or cost < least):
            best, least = option, cost
    field.mode.take_up(field, world, raider, best)


@inlined
def ask(field: Field, world: World, index: int) -> None:
    """Leave the choice to outside code. The raider stands until `answer` is called, within the same tick."""
    raider = world.raiders[index]
    raider.asked, raider.fate, world.state.asking = raider.status == Status.AFIELD, raider.status, True
    raider.earned = field.mode.reward(field, raider) if raider.chose else 0.0


@routine
def keep_senses(world: World, index: int) -> None:
    """For outside code, and for whoever looks into a mind."""
    raider = world.raiders[index]
    for option in range(len(world.possible)):
        sensed = world.possible[option] and not has_ended(raider)
        world.allowed[index, option] = sensed and raider.status == Status.AFIELD
        for sense in range(len(world.sensed)):
            world.shown[index, option, sense] = world.senses[option, sense] if sensed else 0


@routine
def answer(field: Field, world: World, index: int, option: int) -> None:
    """NONE stands for no answer, and then the raider rushes."""
    raider = world.raiders[index]
    raider.asked = False
    if option == NONE:
        field.mode.rush(field, world, raider)
    else:
        field.mode.take_up(field, world, raider, option)
    field.mode.walk(field, world, index)


@inlined
def choose_moves(field: Field, world: World, society: Society) -> None:
    for slot in range(world.state.due):
        index = world.due[slot]
        raider = world.raiders[index]
        afield = raider.status == Status.AFIELD
        if afield and field.terms.remembers and not world.state.rehearsal:
            take_notice(field, world, index)
        if not (afield and field.mode.keeps_to_plan(field, world, raider)):
            raider.copying = NONE if afield else raider.copying
            if raider.controller != Controller.RUSH and not has_ended(raider):
                field.mode.sense(field, world, index)
            if raider.controller == Controller.OUTSIDE or len(world.events):
                keep_senses(world, index)
            if raider.controller == Controller.MIND:
                think(field, world, society, index)
            elif raider.controller == Controller.OUTSIDE:
                ask(field, world, index)
            elif afield and raider.controller == Controller.SCRIPTED:
                follow_script(field, world, raider)
            elif afield:
                field.mode.rush(field, world, raider)
            raider.chose, raider.rethinks = True, False
        if not afield:
            if raider.captain and raider.status == Status.FELL:
                mourn(field, world, society, index)
            if field.terms.remembers:
                share_news(world, index, False)
            field.mode.come_back(world, raider)
            raider.status = Status.IN_CAMP
            world.state.in_camp[raider.kind] += 1
        elif not raider.asked:
            field.mode.walk(field, world, index)
