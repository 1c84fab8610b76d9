from memas_core.jit.records import hash_state
from memas_core.snapshot import fingerprint as of_minds


def fingerprint(match):
    """Of the field and every mind, where `outcome_hash` covers only what a replay is checked by."""
    world, society = match.state.world, match.state.society
    lasting = world.state, world.stream, world.raiders, world.towers[: world.state.towers], world.villagers
    return hash_state(*lasting, society.stream, society.values) + of_minds(society)
