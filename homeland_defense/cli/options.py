"""Options that several commands share."""

from typing import Annotated

import typer

MOST_SEED = 2**32 - 1

DEFENDERS = "random, ring, arrows, seal, counter, habit or warden"

LEVEL = typer.Option("--level", metavar="NAME|FILE", help="A shipped level, one of your own, or a file.")
SEED = typer.Option("--seed", min=0, max=MOST_SEED, metavar="N", help="The same seed gives the same result.")

Json = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]
