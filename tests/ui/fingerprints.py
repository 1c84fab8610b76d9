from memas_core.jit.records import hash_state
from memas_core.snapshot import fingerprint as of_minds


def fingerprint(match):
    """Of the whole world and every mind, where `outcome_hash` covers only what a replay is checked by."""
    return f"{hash_state(match.state.world)} {of_minds(match.state.society)}"
