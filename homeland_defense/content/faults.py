"""How one check reports several mistakes, each at its own place."""

Place = tuple[str | int, ...]  # keys and indices into a value; in a text, the index of a line


def as_key(typed: str) -> str:
    """A key or a name as a Place has it, however it was typed."""
    return "_".join(typed.lower().replace("-", " ").split())


class Faults(ValueError):
    def __init__(self, found: list[tuple[Place, str]]) -> None:
        super().__init__("; ".join(message for _, message in found))
        self.found = found
