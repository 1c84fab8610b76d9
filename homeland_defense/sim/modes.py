"""A mode is a module that the shared rules call through `field.mode`, without asking which it is.

For Python it has:

    sense_names(rules)       all that it can tell a raider about one option
    option_names(rules)      what a raider chooses among
    banks(rules)             for each option, the bank of memes that learns it
    walks_of(level, cells)   `field.neighbours`, `field.walks` and `field.waypoints`

For compiled code it has these routines, which `siege/steps.py` shows at their simplest:

    a wave      announce_wave, begin_wave, stage_rehearsal
    a tick      move_others, end_tick
    a choice    keeps_to_plan, sense, take_up, explain, rush, walk, reward
    a raid      distance_to_go, is_felled, has_got_in, come_back
    an order    refusal_to_lead, lead
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from homeland_defense.content.level import Level
from homeland_defense.content.rules import Mode
from homeland_defense.sim.battle.exposure import risks_of
from homeland_defense.sim.state.field import LEVELS, Field, new_field
from memas_core.jit.plugins import plugin
from memas_core.society import Shape


def mode_of(level: Level) -> Any:
    modules = {Mode.SIEGE: f"siege.{level.rules.raiders_choose}", Mode.ESCORT: "escort.mode"}
    return plugin(f"{__package__}.{modules[level.mode]}")


@lru_cache(16)
def field_of(level: Level) -> Field:
    return new_field(level, mode_of(level))


def shape_of(level: Level, senses: Sequence[str]) -> Shape:
    banks, risks = mode_of(level).banks(level.rules), risks_of(level.rules, senses)
    return Shape(2 * len(senses), LEVELS, banks, state_per_action=True, risk_of_sense=risks)
