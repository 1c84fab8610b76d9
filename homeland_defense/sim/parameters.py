"""The parameters of the raiders' minds in each mode."""

from homeland_defense.content.rules import Mode
from memas_core.config import Config

SIEGE_CONFIG = Config(
    state_vigilance=0.84,
    value_vigilance=0.85,
    td_rate=0.07,
    first_td_rate=0.14,
    discount=0.915,
    initial_value=0.82,
    exploration=0.3,
    exploration_decay=0.00115,
    fitness_fade=0.0045,
    fitness_weight=4.0,
    policy_temperature=0.03,
)

ESCORT_CONFIG = Config(
    state_vigilance=0.92,
    value_vigilance=0.8,
    td_rate=0.05,
    first_td_rate=0.6,
    discount=0.8,
    exploration=0.3,
    exploration_decay=0.002,
    fitness_fade=0.1,
    fitness_weight=3.0,
    policy_temperature=0.03,
    sampled_states=4,
)

CONFIGS = {Mode.SIEGE: SIEGE_CONFIG, Mode.ESCORT: ESCORT_CONFIG}
