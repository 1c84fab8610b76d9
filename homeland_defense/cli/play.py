from typing import Annotated, Literal

import typer

from homeland_defense.cli.options import LEVEL, SEED


def play(
    level: Annotated[str | None, LEVEL] = None,
    opponent: Annotated[Literal["memas-e", "memas-c"] | None, typer.Option(case_sensitive=False)] = None,
    brain: Annotated[
        str | None,
        typer.Option(
            metavar="NAME|FILE|FILE.py:NAME", help="A brain to play against, a control, or your own code."
        ),
    ] = None,
    seed: Annotated[int | None, SEED] = None,
) -> None:
    """Open the game."""
    from homeland_defense.outside.code import load_if_code
    from homeland_defense.play.lineup import has_minds, opponent_of
    from homeland_defense.storage.brain_index import find_brain, read_about
    from homeland_defense.storage.levels import find_level
    from memas_core.config import Teaching

    # Mistakes are reported before a window opens.
    where = None if level is None else find_level(level)
    if brain is not None:
        load_if_code(brain)
        if where is not None and has_minds(brain):
            where.admit(read_about(find_brain(brain, where.mode)).mode, brain)
        opponent_of(brain, None if opponent is None else Teaching.named(opponent))

    from homeland_defense.ui import app

    app.play(level, opponent, brain, seed)
