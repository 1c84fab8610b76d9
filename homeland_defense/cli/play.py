from typing import Annotated, Literal

import typer

from homeland_defense.cli.options import LEVEL, SEED
from homeland_defense.errors import GameError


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
    challenge: Annotated[
        str | None, typer.Option(metavar="CODE", help="A challenge that someone shared.")
    ] = None,
) -> None:
    """Open the game."""
    from homeland_defense.outside.code import load_if_code
    from homeland_defense.play.challenge import Challenge
    from homeland_defense.play.lineup import has_minds, opponent_of
    from homeland_defense.storage.brain_index import find_brain, read_about
    from homeland_defense.storage.levels import find_level
    from memas_core.config import Teaching

    # Mistakes are reported before a window opens.
    if challenge is not None and (level, opponent, brain, seed) != (None,) * 4:
        raise GameError("A challenge's code chooses its level, opponent and seed, so give --challenge alone.")
    shared = None if challenge is None else Challenge.from_code(challenge)
    where = None if level is None else find_level(level)
    if brain is not None:
        load_if_code(brain)
        if where is not None and has_minds(brain):
            where.admit(read_about(find_brain(brain, where.mode)).mode, brain)
        opponent_of(brain, None if opponent is None else Teaching.named(opponent))

    from homeland_defense.ui import app

    if shared:
        app.take_up(shared)
    else:
        app.play(level, opponent, brain, seed)
