"""Towers at work: aiming, firing and what a hit does."""

from homeland_defense.content.rules import FULL_HEALTH, Priority
from homeland_defense.sim.battle.memory import is_unseen, raise_alarm, remember_fall, was_warned
from homeland_defense.sim.state.events import Happening
from homeland_defense.sim.state.field import NONE, Field, within
from homeland_defense.sim.state.world import Status, Tower, World, tell
from memas_core.jit.compiled import inlined, routine
from memas_core.jit.rng import uniform

SURENESS = 1e6  # outweighs any distance


@inlined
def choose_target(field: Field, world: World, tower: Tower) -> int:
    arm, target, highest = field.arms[tower.weapon], NONE, -SURENESS
    for slot in range(world.state.afield):
        raider = world.raiders[world.afield[slot]]
        if within(field, raider.nearest, tower.x, tower.y, arm.reach):
            distance = float(field.mode.distance_to_go(field, raider))
            urgency = distance if tower.priority == Priority.LAST else -distance
            if tower.priority == Priority.SUREST or tower.priority == Priority.CAPTAIN:
                urgency += SURENESS * (
                    arm.kills[raider.kind] + (raider.captain and tower.priority == Priority.CAPTAIN)
                )
            if urgency > highest and raider.status == Status.AFIELD and not raider.doomed:
                target, highest = world.afield[slot], urgency
    return target


@routine
def shield_over(field: Field, world: World, index: int, missile: int) -> int:
    """The comrade whose shield stops a missile, or NONE. Only the first within reach has a try."""
    spot = field.cells[world.raiders[index].nearest]
    for other in world.afield[: world.state.afield]:
        bearer = world.raiders[other]
        chance = field.terms.shields[bearer.kind, missile]
        helps = chance > 0.0 and bearer.kind != world.raiders[index].kind and bearer.status == Status.AFIELD
        if helps and within(field, bearer.nearest, spot.x, spot.y, field.terms.shield_reach):
            return other if uniform(world.stream) < chance else NONE
    return NONE


@routine
def strike(field: Field, world: World, tower: Tower, index: int) -> None:
    raider = world.raiders[index]
    bearer = (
        shield_over(field, world, index, field.arms[tower.weapon].missile) if field.terms.any_shield else NONE
    )
    if bearer != NONE:
        tell(world, Happening.SHIELDED, index, tower.plot, raider.nearest, bearer)
        return
    killed = field.mode.is_felled(world, raider, field.arms[tower.weapon])
    if killed:
        raider.status = Status.FELL
        if was_warned(field, world, tower, index):
            raider.felled_by = field.arms[tower.weapon].missile
        world.state.gold += field.terms.bounty
        world.state.felled += 1
        tower.kills += 1
        tower.last_kill = world.state.tick
    what = Happening.KILLED if killed else Happening.GLANCED
    tell(world, what, index, tower.plot, raider.nearest, tower.weapon)
    if killed and is_unseen(field, world, tower, index):
        world.by_wave[raider.wave].ambushed += 1
        tell(world, Happening.AMBUSHED, index, tower.plot, raider.nearest, tower.weapon)
        if field.terms.remembers and not world.state.rehearsal:
            raise_alarm(field, world, tower, index)
    elif (
        killed and field.arms[tower.weapon].disguised and field.terms.remembers and not world.state.rehearsal
    ):
        remember_fall(field, world, tower, index)


@inlined
def land(field: Field, world: World, tower: Tower) -> None:
    """The shot in the air comes down on its target, and perhaps on its neighbours."""
    target, spare = world.raiders[tower.target], field.arms[tower.weapon].victims - 1
    # The target may have got in or fallen meanwhile, and even have set out again.
    still_there = target.status == Status.AFIELD and target.raids == tower.target_raid
    tower.lands = 0
    if still_there:
        target.doomed = False
        strike(field, world, tower, tower.target)
        spot = field.cells[target.nearest]
        for slot in range(world.state.afield if spare else 0):
            index = world.afield[slot]
            other = world.raiders[index]
            if spare and index != tower.target and other.status == Status.AFIELD:  # noqa: SIM102
                if within(field, other.nearest, spot.x, spot.y, field.arms[tower.weapon].blast):
                    strike(field, world, tower, index)
                    spare -= 1


@inlined
def fight(field: Field, world: World) -> None:
    now, alerted = world.state.tick, 0  # most towers have nobody near, and are spared the search
    for slot in range(world.state.afield):
        alerted |= field.cells[world.raiders[world.afield[slot]].nearest].watchers
    for slot in range(world.state.towers):
        tower = world.towers[slot]
        if tower.finished == now:
            tell(world, Happening.FINISHED, NONE, tower.plot, NONE, tower.weapon)
        if tower.lands == now:
            land(field, world, tower)
        if tower.reloaded <= now and alerted >> tower.plot % 64 & 1 and field.arms[tower.weapon].shoots:
            target = choose_target(field, world, tower)
            if target != NONE:
                arm, raider = field.arms[tower.weapon], world.raiders[target]
                tower.target, tower.target_raid = target, raider.raids
                easy_mark = raider.chopping or is_unseen(field, world, tower, target)
                reload = arm.ambush_reload if easy_mark else arm.reload
                tower.lands, tower.reloaded = now + arm.flight, now + reload
                raider.doomed = arm.kills[raider.kind] * FULL_HEALTH >= raider.health
                tell(world, Happening.FIRED, target, tower.plot, raider.nearest, tower.weapon)
