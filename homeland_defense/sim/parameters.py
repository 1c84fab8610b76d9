"""The parameters of the raiders' minds in each mode."""

from homeland_defense.content.level import Level
from homeland_defense.content.rules import Mode
from memas_core.config import Config, Judging

SIEGE_CONFIG = Config(
    judging=Judging.BY_SENSE,
    state_vigilance=1.0,
    value_vigilance=0.5,
    transmission=1.0,
    td_rate=0.02,
    first_td_rate=0.5,
    discount=0.995,
    initial_value=0.9,
    exploration=0.3,
    exploration_decay=0.002,
    exploration_floor=0.05,
    explores_once=True,  # a raid's first choice is of its lane, and a whim later on finds nothing out
    fitness_fade=0.03,
    fitness_weight=2.0,
    variation_chance=0.05,
    policy_temperature=0.03,
    sampled_states=4,
)

ESCORT_CONFIG = SIEGE_CONFIG.but(
    first_td_rate=0.3,
    discount=0.9,
    td_rate=0.015,
    exploration_floor=0.005,
    explores_once=False,
    fitness_weight=3.0,
    fitness_fade=0.1,
)

# For the `first` rules, whose raiders judge a state whole.
FIRST_SIEGE_CONFIG = Config(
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

FIRST_ESCORT_CONFIG = Config(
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

_CONFIGS = {
    Mode.SIEGE: {"steps": FIRST_SIEGE_CONFIG, "routes": SIEGE_CONFIG},
    Mode.ESCORT: {"steps": FIRST_ESCORT_CONFIG, "routes": ESCORT_CONFIG},
}
# Release 0.1 also gave these to a warband that it trained against replays.
_OUTGROWN = (
    FIRST_SIEGE_CONFIG,
    FIRST_ESCORT_CONFIG,
    FIRST_SIEGE_CONFIG.but(state_vigilance=0.93, discount=0.97),
)


def usual_config(level: Level) -> Config:
    return _CONFIGS[level.mode][level.rules.raiders_choose]


def suited(config: Config, level: Level) -> Config:
    """The usual parameters of the first rules give way to the level's. Those that someone chose stay."""
    outgrown = level.rules.raiders_choose != "steps" and config.but(teaching=Config().teaching) in _OUTGROWN
    return usual_config(level).but(teaching=config.teaching) if outgrown else config
