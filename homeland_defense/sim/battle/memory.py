"""Alarm, memory and news: what a raider can know beyond its wave's scouting.

An alarm reaches those who are near, and lasts for their raid. A belief about a plot lasts for many waves, and each
raider has its own: from falling there, from walking past, or from its teacher. What to do about either is learned.
"""

from homeland_defense.sim.battle.scouting import cover_circle
from homeland_defense.sim.state.events import Happening
from homeland_defense.sim.state.field import DECOY, NONE, TRAP, Field, cell_at, within
from homeland_defense.sim.state.world import (
    ALARMED,
    FEARED,
    SCOUTED,
    WALLS,
    Tower,
    World,
    tell,
)
from memas_core.acting import LONGEST_CHAIN
from memas_core.jit.compiled import inlined, routine

SURE = 100  # dread runs from -SURE, for a tower known to be a decoy, to SURE
FRIGHT = 50  # what one ambush adds
FAINT, STRONG = (
    20,
    60,
)  # weaker dread is not sensed; stronger takes a second ambush, and counts as three towers
TRODDEN = 1 << 20  # marks a raider's own trail among the walls that it knows


@inlined
def is_unseen(field: Field, world: World, tower: Tower, index: int) -> bool:
    """Whether a raider does not reckon with a tower: hidden, built since the scouting, or taken for a decoy."""
    dismissed = field.terms.remembers and world.beliefs[index, tower.plot].dread <= -FAINT
    return tower.finished > world.raiders[index].scouted or field.arms[tower.weapon].role == TRAP or dismissed


@inlined
def was_warned(field: Field, world: World, tower: Tower, index: int) -> bool:
    """Whether any of a raider's senses told of a tower."""
    belief = world.beliefs[index, tower.plot]
    heard = belief.alarmed == world.raiders[index].raids
    return heard or belief.dread >= FAINT or not is_unseen(field, world, tower, index)


@inlined
def remember_fall(field: Field, world: World, tower: Tower, victim: int) -> None:
    belief = world.beliefs[victim, tower.plot]
    belief.dread = min(SURE, max(0, belief.dread) + FRIGHT)
    belief.missile, belief.since = field.arms[tower.weapon].missile, world.state.tick


@routine
def raise_alarm(field: Field, world: World, tower: Tower, victim: int) -> None:
    """An unseen tower has felled a raider. Those near will hear of it in a moment."""
    state, missile, cell = world.state, field.arms[tower.weapon].missile, world.raiders[victim].nearest
    remember_fall(field, world, tower, victim)
    slot = 0
    while slot < state.alarms and world.alarms[slot].plot != tower.plot:
        slot += 1
    alarm = world.alarms[slot]
    if slot == state.alarms or alarm.until < state.tick:
        state.alarms = max(state.alarms, slot + 1)
        alarm.plot, alarm.sounds = tower.plot, state.tick + field.terms.alarm_delay
        tell(world, Happening.ALARM, victim, tower.plot, cell, missile)
    alarm.missile, alarm.until = missile, state.tick + field.terms.alarm_ticks


@routine
def take_notice(field: Field, world: World, index: int) -> None:
    """After each step a raider listens and looks about. Anything new makes it choose again."""
    raider, now = world.raiders[index], world.state.tick
    for alarm in world.alarms[: world.state.alarms]:
        if alarm.sounds <= now <= alarm.until:
            spot, belief = field.plots[alarm.plot], world.beliefs[index, alarm.plot]
            known = world.scouted[raider.report, alarm.plot] != NONE and belief.dread > -FAINT
            near = within(field, raider.cell, spot.x, spot.y, field.terms.earshot)
            if near and not known and belief.alarmed != raider.raids:
                belief.alarmed, belief.alarm_missile, raider.rethinks = raider.raids, alarm.missile, True
                tell(world, Happening.HEARD, index, alarm.plot, raider.cell, alarm.missile)
    for plot in field.cells[raider.cell].in_sight:
        if plot == NONE:
            break
        look_at(field, world, index, plot + 0)


@inlined
def look_at(field: Field, world: World, index: int, plot: int) -> None:
    """From close by, a decoy is plain, and so is a feared plot with nothing on it. A trap must be stepped on."""
    raider, belief, slot = world.raiders[index], world.beliefs[index, plot], world.slots[plot]
    role = NONE if slot == NONE else field.arms[world.towers[slot].weapon].role
    if role == DECOY and belief.dread > -FAINT:
        belief.dread, belief.since, raider.rethinks = -SURE, world.state.tick, True
        tell(world, Happening.UNMASKED, index, plot, raider.cell, NONE)
    elif belief.dread >= FAINT:
        stepped_on = field.cells[raider.cell].plot == plot
        hides = field.terms.hidden_missiles >> belief.missile & 1
        if (stepped_on and role != TRAP) if hides else (role in (NONE, TRAP)):
            belief.dread, belief.since, raider.rethinks = 0, world.state.tick, True
            tell(world, Happening.REASSURED, index, plot, raider.cell, belief.missile)


@routine
def pass_on(world: World, speaker: int, listener: int) -> None:
    """The listener takes whichever of the speaker's beliefs are newer than its own."""
    news = NONE
    for plot in range(len(world.slots)):
        told, own = world.beliefs[speaker, plot], world.beliefs[listener, plot]
        if told.since > own.since or (told.since == own.since and abs(told.dread) > abs(own.dread)):
            if (told.dread >= FAINT) != (own.dread >= FAINT) or (told.dread <= -FAINT) != (
                own.dread <= -FAINT
            ):
                news = plot
            own.dread, own.missile, own.since = told.dread, told.missile, told.since
    if news != NONE:
        tell(world, Happening.TOLD, listener, news, NONE, speaker)


@routine
def share_news(world: World, pupil: int, setting_out: bool) -> None:
    """A pupil hears from its teachers as it sets out, and tells them what it has seen when it is back."""
    teacher = world.raiders[pupil].teacher
    for _ in range(LONGEST_CHAIN):
        if teacher in (NONE, pupil):
            break
        if setting_out:
            pass_on(world, teacher, pupil)
        else:
            pass_on(world, pupil, teacher)
        teacher = world.raiders[teacher].teacher


@routine
def fade(field: Field, world: World) -> None:
    """With each wave."""
    for raider in range(len(world.raiders)):
        for plot in range(len(field.plots)):
            belief = world.beliefs[raider, plot]
            if belief.dread:
                belief.dread = int(belief.dread * (100 - field.terms.fade_percent) / 100)


@routine
def picture(field: Field, world: World, index: int) -> None:
    """Fill `world.known` with the field as one raider knows it."""
    raider, view = world.raiders[index], world.known
    sightings = world.reports[raider.report]
    for cell in range(len(view)):
        view[cell, SCOUTED], view[cell, ALARMED], view[cell, FEARED], view[cell, WALLS] = (
            sightings[cell].cover,
            0,
            0,
            0,
        )
    for tower in world.towers[: world.state.towers]:
        if tower.health and tower.finished <= world.state.tick:
            for y in range(tower.y - 1, tower.y + 2):
                for x in range(tower.x - 1, tower.x + 2):
                    view[cell_at(field, x, y), WALLS] = 1
    for cell in world.trails[index, : raider.steps if field.terms.by_routes else 0]:
        view[cell, WALLS] |= TRODDEN * (cell != raider.cell)
    for plot in range(len(field.plots) if field.terms.remembers else 0):
        belief, weapon = world.beliefs[index, plot], world.scouted[raider.report, plot]
        if belief.alarmed == raider.raids:
            reach = field.terms.missile_reach[belief.alarm_missile]
            cover_circle(field, view[:, ALARMED], plot, reach, 1 << belief.alarm_missile, 1)
        elif belief.dread >= FAINT and (weapon == NONE or field.arms[weapon].disguised):
            reach, towers = field.terms.missile_reach[belief.missile], 3 if belief.dread >= STRONG else 1
            cover_circle(field, view[:, FEARED], plot, reach, 1 << belief.missile, towers)
        if belief.dread <= -FAINT and weapon != NONE:
            cover_circle(
                field, view[:, SCOUTED], plot, field.arms[weapon].reach, field.arms[weapon].looks, -1
            )
