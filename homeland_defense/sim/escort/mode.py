"""The mode of an escort: raiders hunt villagers on their way to the house, and a hit takes health."""

import numpy as np

from homeland_defense.content.level import Level
from homeland_defense.sim.battle.hooks import nothing
from homeland_defense.sim.escort import hunting, parties, senses
from homeland_defense.sim.state.field import Arm, Cell, Field
from homeland_defense.sim.state.walks import Walk, round_the_house, walks_to
from homeland_defense.sim.state.world import Raider, World
from memas_core.jit.compiled import inlined
from memas_core.jit.records import Grid, Ints, Table

sense_names, option_names, banks, sense = (
    senses.sense_names,
    senses.option_names,
    senses.banks,
    senses.sense_plans,
)
reward, keeps_to_plan, take_up = hunting.reward, hunting.keeps_to_plan, hunting.take_up
rush, walk, come_back = hunting.rush, hunting.pursue, hunting.come_back
announce_wave, begin_wave, move_others = parties.gather_party, parties.send_party, parties.move_villagers
stage_rehearsal, refusal_to_lead, lead = parties.imagine_party, parties.refusal_to_lead, parties.lead
end_tick = nothing  # the villagers' own moves end an escort
explain = nothing


def walks_of(level: Level, cells: Table[Cell]) -> tuple[Ints, Grid[Walk], Ints]:
    neighbours = round_the_house(level.terrain)
    return neighbours, walks_to(range(len(cells)), neighbours, cells["x"].max() + 1), np.zeros(0, np.int64)


@inlined
def distance_to_go(field: Field, raider: Raider) -> int:
    return raider.gap


@inlined
def has_got_in(field: Field, raider: Raider) -> bool:
    return False


@inlined
def is_felled(world: World, raider: Raider, arm: Arm) -> bool:
    raider.health = max(0, raider.health - arm.wounds[raider.kind])
    return raider.health == 0
