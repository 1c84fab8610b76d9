"""The commands, one thin file each. They import the game only when they run, so that --help is quick."""

import glob
import os
import sys

import typer

from homeland_defense.cli import (
    balance,
    brains,
    evaluate,
    experiment,
    levels,
    play,
    ratings,
    replay,
    study,
    train,
)
from homeland_defense.errors import GameError
from memas_core.jit.notice import saying_when_compiling

app = typer.Typer(
    help="A tower-defense game whose raiders learn. With no command, it plays.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(play.play)
app.command()(train.train)
app.command()(evaluate.evaluate)
app.command()(experiment.experiment)
app.command()(balance.balance)
app.command()(replay.replay)
app.add_typer(brains.app, name="brains")
app.add_typer(levels.app, name="levels")
app.add_typer(study.app, name="study")
app.add_typer(ratings.app, name="ratings")


def _expanded(argument: str) -> list[str]:
    """Windows' shells leave * and ? to the program. A pattern that matches nothing stays, to be reported."""
    if os.path.lexists(argument):
        return [argument]
    return sorted(glob.glob(argument.replace("[", "[[]"))) or [argument]  # noqa: PTH207 (it takes any path)


def main(arguments: list[str] | None = None) -> None:
    arguments = [
        word for typed in (sys.argv[1:] if arguments is None else arguments) for word in _expanded(typed)
    ]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        arguments = ["play", *arguments]
    try:
        with saying_when_compiling():
            app(arguments, prog_name="homeland-defense")
    except GameError as error:
        from homeland_defense.cli.output import say

        say(f"Error: {error}", stderr=True)
        raise SystemExit(1) from None
    except Exception as error:
        from homeland_defense.crash import report_crash

        typer.echo(f"Error: {report_crash(error)}", err=True)
        raise SystemExit(1) from None
