from pathlib import Path
from typing import Annotated, Literal

import typer

from homeland_defense.cli.options import SEED
from homeland_defense.errors import GameError

Name = Literal[
    "minefield", "advice", "structure", "armour", "three-kinds", "scaling", "siege", "escort", "all"
]

REPORTS = 4  # lines of progress in an experiment, where no bar can be drawn


def experiment(
    name: Annotated[Name, typer.Argument(case_sensitive=False)],
    runs: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=10_000,
            metavar="N",
            help="Of each condition. [default: the papers', and at most 30 under the paper preset]",
        ),
    ] = None,
    trials: Annotated[
        int | None, typer.Option(min=1, max=100_000, metavar="N", help="In each run. [default: the papers']")
    ] = None,
    seed: Annotated[int, SEED] = 0,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=256, metavar="N", help="Processes. [default: one for each core]")
    ] = None,
    out: Annotated[
        Path, typer.Option(metavar="DIR", help="Runs finished there before are not done again.")
    ] = Path("results"),
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Send the runs to a Dask cluster.")
    ] = None,
) -> None:
    """Repeat the MeMAS papers' experiments, and judge their claims."""
    if jobs is not None and scheduler is not None:
        raise GameError("A cluster has its own workers, so --jobs cannot go with --scheduler.")

    from homeland_defense.cli.output import INTERRUPTED, progress_bar, say
    from homeland_defense.research.experiments.escort import escort_experiment
    from homeland_defense.research.experiments.siege import siege_experiment
    from memas_core.experiments.catalogue import EXPERIMENTS
    from memas_core.experiments.report import REPORT
    from memas_core.experiments.runner import Options, run_experiments
    from memas_core.experiments.runs import ExperimentError

    chosen = [
        each
        for each in (*EXPERIMENTS.values(), siege_experiment(), escort_experiment())
        if name in (each.name, "all")
    ]
    with progress_bar() as bar:
        task, reported = bar.add_task("starting", total=None), set()

        def show(current: str, done: int, total: int) -> None:
            bar.update(task, description=current, completed=done, total=total)
            if (stage := (current, done * REPORTS // total)) not in reported and bar.disable:
                reported.add(stage)
                say(f"{current}: {done} of {total} runs", stderr=True)

        try:
            summaries = run_experiments(chosen, out, Options(runs, trials, seed, jobs, scheduler), show)
        except ExperimentError as error:
            raise GameError(str(error)) from None
        except KeyboardInterrupt:
            bar.console.print("Stopped. Finished runs are kept: give the same command to go on.")
            raise typer.Exit(INTERRUPTED) from None

    for current, summary in summaries.items():
        say(current)
        for claim in summary["claims"]:
            say("  {verdict:<17}  {claim}: {found}".format(**claim))
    say(f"Wrote {out / REPORT}, with the paper preset's results, the figures and the data.")
