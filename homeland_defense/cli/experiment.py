from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from homeland_defense.cli.options import SEED
from homeland_defense.errors import GameError

if TYPE_CHECKING:
    from memas_core.experiments.design import Experiment
    from memas_core.experiments.runner import Options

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
    config: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Parameters that replace our defaults, as lines of `name: value`."),
    ] = None,
    sweep: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=A,B,...", help="Run with each value of a parameter, and plot the results."
        ),
    ] = None,
) -> None:
    """Repeat the MeMAS papers' experiments, and judge their claims."""
    if jobs is not None and scheduler is not None:
        raise GameError("A cluster has its own workers, so --jobs cannot go with --scheduler.")

    from homeland_defense.cli.output import INTERRUPTED, say
    from memas_core.experiments.errors import ExperimentError
    from memas_core.experiments.workers import starting_processes

    try:
        with starting_processes(jobs) if scheduler is None else nullcontext():
            from memas_core.experiments.report import REPORT
            from memas_core.experiments.runner import Options

            chosen = _varied(_named(name), config, sweep or [])
        summaries = _run(chosen, out, Options(runs, trials, seed, jobs, scheduler))
    except ExperimentError as error:
        raise GameError(str(error)) from None
    except KeyboardInterrupt:
        say("Stopped. Finished runs are kept: give the same command to go on.", stderr=True)
        raise typer.Exit(INTERRUPTED) from None

    for current, summary in summaries.items():
        say(current)
        for claim in summary["claims"]:
            say("  {verdict:<17}  {claim}: {found}".format(**claim))
    beside = "" if sweep else "the paper preset's results, "
    say(f"Wrote {out / REPORT}, with {beside}the figures and the data.")


def _named(name: str) -> list["Experiment"]:
    from memas_core.experiments.catalogue import EXPERIMENTS

    if name in EXPERIMENTS:  # these need none of the game, which takes time to load
        return [EXPERIMENTS[name]]

    from homeland_defense.research.experiments.escort import escort_experiment
    from homeland_defense.research.experiments.siege import siege_experiment

    every = (*EXPERIMENTS.values(), siege_experiment(), escort_experiment())
    return [each for each in every if name in (each.name, "all")]


def _varied(experiments: list["Experiment"], config: Path | None, sweeps: list[str]) -> list["Experiment"]:
    """Each sweep is an experiment of its own."""
    from memas_core.experiments.parameters import swept, with_changes

    if config is not None:
        from homeland_defense.storage.parameters import read_parameters

        experiments = [with_changes(each, read_parameters(config)) for each in experiments]
    values_of: dict[str, list[str]] = {}
    for sweep in sweeps:
        typed, equals, values = sweep.partition("=")
        if not equals:
            raise GameError(f"--sweep takes a name and its values, such as discount=0.1,0.5, not {sweep!r}.")
        parameter = "_".join(typed.lower().replace("-", " ").split())
        values_of.setdefault(parameter, []).extend(filter(None, map(str.strip, values.split(","))))
    return [swept(each, *sweep) for each in experiments for sweep in values_of.items()] or experiments


def _run(experiments: list["Experiment"], out: Path, options: "Options") -> dict[str, Any]:
    from homeland_defense.cli.output import progress_bar, say
    from memas_core.experiments.runner import run_experiments

    with progress_bar() as bar:
        task, reported = bar.add_task("starting", total=None), set()

        def show(current: str, done: int, total: int) -> None:
            bar.update(task, description=current, completed=done, total=total)
            if (stage := (current, done * REPORTS // total)) not in reported and bar.disable:
                reported.add(stage)
                say(f"{current}: {done} of {total} runs", stderr=True)

        return run_experiments(experiments, out, options, show)
