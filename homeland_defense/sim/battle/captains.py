"""Who hears news from whom, and the captains: the teachers with most pupils."""

from homeland_defense.content.rules import Controller
from homeland_defense.sim.battle.memory import share_news
from homeland_defense.sim.state.events import Happening
from homeland_defense.sim.state.field import NONE, Field
from homeland_defense.sim.state.world import World, tell
from memas_core.jit.compiled import routine
from memas_core.society import Society

LEAST_PUPILS = 2
DISGRACE = 0.5  # of its fitness, that a fallen captain keeps


@routine
def note_teachers(field: Field, world: World, society: Society) -> None:
    """Each kind has at most one captain, so a warband that follows a single chief has one in all."""
    raiders, captains = world.raiders, world.state.captains
    for index in range(len(raiders)):
        if raiders[index].controller == Controller.MIND:
            raiders[index].teacher = society.agents[index].teacher
    for index in range(len(raiders)):
        # One who taught until now hands on what it has been told, or a change of teacher would lose the news.
        if field.terms.remembers and raiders[index].pupils:
            share_news(world, index, False)
        raiders[index].pupils, raiders[index].captain = 0, False
    for index in range(len(raiders)):
        if raiders[index].teacher != NONE:
            raiders[raiders[index].teacher].pupils += 1
    for kind in range(field.terms.kinds):
        captains[kind], most = NONE, LEAST_PUPILS - 1
        for index in range(len(raiders) if field.terms.captains else 0):
            if raiders[index].kind == kind and raiders[index].pupils > most:
                captains[kind], most = index, raiders[index].pupils
        if captains[kind] != NONE:
            raiders[captains[kind]].captain = True


@routine
def mourn(field: Field, world: World, society: Society, index: int) -> None:
    """A captain has fallen. What it knew is lost, and its pupils have no teacher until the next wave."""
    captain = world.raiders[index]
    captain.captain, world.state.captains[captain.kind] = False, NONE
    world.state.gold += field.terms.captain_bounty
    society.agents[index].fitness *= DISGRACE
    for belief in world.beliefs[index]:
        belief.dread, belief.since = 0, 0
    for pupil in range(len(world.raiders)):
        if world.raiders[pupil].teacher == index and world.raiders[pupil].controller == Controller.MIND:
            world.raiders[pupil].teacher = society.agents[pupil].teacher = NONE
    tell(world, Happening.CAPTAIN_FELL, index, NONE, captain.nearest, captain.pupils)
