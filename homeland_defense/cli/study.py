from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

if TYPE_CHECKING:
    from homeland_defense.research.study.studies import Study

app = typer.Typer(help="Run a blind study of the two opponents.", no_args_is_help=True)

Name = Annotated[
    str, typer.Argument(metavar="NAME", help="The study's name, or a study file to name it after.")
]
File = Annotated[
    Path | None, typer.Option(metavar="FILE.yaml", help="Sets the level, brains and match length.")
]
Task = Annotated[
    Literal["siege", "escort", "observer"] | None,
    typer.Option(case_sensitive=False, help="A new study is a siege unless this or its file says otherwise."),
]


@app.command()
def run(
    name: Name,
    file: File = None,
    task: Task = None,
    station: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Number a room's machines, to balance the order across them."),
    ] = None,
) -> None:
    """Take one participant after another through a study, setting it up if it is new."""
    study = _opened(name, file, task)

    from homeland_defense.ui import app as game
    from homeland_defense.ui.study.lobby import LobbyScreen

    game.run(lambda title: LobbyScreen(title, study, station))


@app.command()
def setup(name: Name, file: File = None, task: Task = None) -> None:
    """Set a study up, or show how it is set up, with no window."""
    from homeland_defense.cli.output import print_table
    from homeland_defense.research.study.design import describe

    study = _opened(name, file, task)
    print_table((), ({"study": study.name} | describe(study.design) | {"set-up": study.mark}).items())


@app.command("list")
def list_() -> None:
    """List the studies here, with each participant's code and progress."""
    from homeland_defense.cli.output import print_table, say
    from homeland_defense.research.study.participants import participants_of
    from homeland_defense.research.study.sitting import Step, step_of
    from homeland_defense.research.study.studies import all_studies

    rows = []
    for study in all_studies():
        steps = {who.code: step_of(who) for who in participants_of(study.name)}
        reached = [
            (code, step.name if step in (Step.A, Step.B) else step.name.lower())
            for code, step in steps.items()
        ]
        rows += [(study.name, study.design.task, *each) for each in reached or [("nobody yet", "")]]
    if rows:
        print_table(("study", "task", "participant", "has reached"), rows)
    else:
        say("No study has been set up here.")


def _opened(name: str, file: Path | None, task: Task) -> "Study":
    from homeland_defense.research.study.design import open_study
    from homeland_defense.storage.levels import SUFFIXES

    if file is None and Path(name).suffix.lower() in SUFFIXES:
        name, file = Path(name).stem, Path(name)
    return open_study(name, file, task)
