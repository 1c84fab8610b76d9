from memas_core.jit.records import hash_state
from memas_core.snapshot import fingerprint as of_minds


def fingerprint(match):
    """Of the whole world and every mind, where `outcome_hash` covers only what a replay is checked by."""
    world = match.state.world
    state = world.state.copy()
    state["next_mix"] = (
        0  # a preview writes here, and what is left in `events` depends on when they were read
    )
    return f"{hash_state(world._replace(state=state, events=()))} {of_minds(match.state.society)}"
