"""Running experiments, and writing up what they find."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from joblib import delayed

from memas_core.experiments import report
from memas_core.experiments.design import Experiment
from memas_core.experiments.folder import Folder, opened
from memas_core.experiments.plots import load_drawing, rendered
from memas_core.experiments.results import Results
from memas_core.experiments.runs import code_fingerprint, perform, run_key, run_seed
from memas_core.experiments.workers import as_finished, cluster, processes

Progress = Callable[[str, int, int], None]  # the experiment, its runs done, and all of its runs

# The paper preset decides no verdict, and its runs cost the most.
MOST_PAPER_RUNS = 30  # unless the user gives a number


@dataclass(frozen=True)
class Options:
    runs: int | None = None  # None for each experiment's own size
    trials: int | None = None
    seed: int = 0
    jobs: int | None = None  # None for every core
    scheduler: str | None = None


def run_experiments(
    experiments: Sequence[Experiment], out: Path, options: Options, progress: Progress = lambda *_: None
) -> dict[str, Any]:
    """Write each experiment's files into `out`, and return its summary. Runs finished there before are reused."""
    summaries = {}
    workers = processes(options.jobs) if options.scheduler is None else cluster(options.scheduler)
    with workers, opened(out) as folder:
        folder.check_free(
            [report.SUMMARY, report.REPORT, *(name for each in experiments for name in each.files)]
        )
        for experiment in experiments:
            results = _gather(experiment, options, folder, progress)
            summaries[experiment.name] = _write_up(experiment, results, options.seed, folder)
    return summaries


def _gather(experiment: Experiment, options: Options, folder: Folder, progress: Progress) -> Results:
    trials, conditions = options.trials or experiment.trials, experiment.conditions
    seeds = [run_seed(options.seed, run) for run in range(options.runs or experiment.runs)]
    by_preset = {"default": seeds, "paper": seeds[: options.runs or MOST_PAPER_RUNS]}
    seeds_of = [by_preset[str(each.labels["preset"])] for each in conditions]
    # Seed by seed, so that a change in the machine's load touches every condition's run times alike.
    keys = {
        (seed, index): run_key(each, seed, trials)
        for seed in seeds
        for index, each in enumerate(conditions)
        if seed in seeds_of[index]
    }
    runs = {key: run for key in keys.values() if (run := folder.finished(key)) is not None}
    progress(experiment.name, len(runs), len(keys))
    tasks = [
        delayed(perform)(key, code_fingerprint(conditions[index]), conditions[index], seed, trials)
        for (seed, index), key in keys.items()
        if key not in runs
    ]
    if tasks:
        conditions[0].run(0, 1)  # compiles once, here, and not in every worker
        for count, (key, run) in enumerate(as_finished(tasks)):
            folder.keep(key, run)
            runs[key] = run
            progress(experiment.name, len(runs), len(keys))
            if count == 0 and experiment.figures:
                load_drawing()  # while the workers are busy
    grouped = [
        (each.labels, [runs[keys[seed, index]] for seed in seeds_of[index]])
        for index, each in enumerate(conditions)
    ]
    return Results(trials, seeds, grouped)


def _write_up(experiment: Experiment, results: Results, seed: int, folder: Folder) -> dict[str, Any]:
    summary = report.summarise(experiment, results, seed)
    files = {f"{experiment.name}-{table}.csv": results.as_csv(table).encode() for table in experiment.tables}
    note = f"In place of our defaults: {report.listed(experiment.changes)}" if experiment.changes else ""
    for name, draw in experiment.figures.items():
        images = rendered(draw, results, note)
        files |= {f"{experiment.name}-{name}.{kind}": image for kind, image in images.items()}
    everything = folder.summaries_with(experiment.name, summary)
    files |= {
        report.SUMMARY: report.as_json(everything).encode(),
        report.REPORT: report.as_markdown(everything).encode(),
    }
    for name, contents in files.items():
        folder.write(name, contents)
    return summary
