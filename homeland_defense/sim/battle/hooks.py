"""The hook for a mode that has nothing to do at some point."""

from memas_core.jit.compiled import inlined


@inlined
def nothing(*_: object) -> None:
    pass
