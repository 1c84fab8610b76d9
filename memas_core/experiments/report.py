"""summary.json and report.md. Both cover every experiment in a folder, each with the options of its last run."""

import json
import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from memas_core.experiments.claims import Claim, Estimate, mean_of, range_of
from memas_core.experiments.design import Experiment
from memas_core.experiments.results import Results
from memas_core.experiments.runs import code_fingerprint

SUMMARY, REPORT = "summary.json", "report.md"
VERSION = 1

_PREFACE = """# The MeMAS experiments, repeated

Each claim is tested on a mean over runs, with its 95% interval in brackets; comparisons pair the runs that share
a seed. A claim **holds** if the whole interval passes its test, **fails** if none of it does, and is otherwise
**too close to call**. The verdict is that of our defaults. The `paper` preset, with the published parameters, is
shown beside it; read its verdicts together with its success rates, in the tables below. Differences in success
are in percentage points. Figure numbers are those of Zeng et al. 2017, unless they say 2013 (Chen et al.).
"""


def summarise(experiment: Experiment, results: Results, seed: int) -> dict[str, Any]:
    """A sweep has no runs under the `paper` preset."""
    published = results.where(preset="paper")
    ours = experiment.claims(results.where(preset="default"))
    papers = [*map(_judged, experiment.claims(published))] if published.conditions else [None] * len(ours)
    return {
        "setup": experiment.setup,
        "runs": len(results.seeds),
        "paper_runs": max((len(runs) for _, runs in published.conditions), default=0),
        "changes": dict(experiment.changes),
        "trials": results.trials,
        "seed": seed,
        "code": code_fingerprint(experiment.conditions[0]),
        "headline": experiment.headline(results.where(preset="default")),
        "claims": [
            {
                "claim": our.text,
                "published": our.published,
                "test": our.test,
                **_judged(our),
                "paper": paper,
            }
            for our, paper in zip(ours, papers, strict=True)
        ],
        "conditions": [
            {
                "labels": labels,
                "measures": {
                    name: _interval(
                        mean_of(np.array([run["runs"][name][0] for run in runs])).within(range_of(name))
                    )
                    for name in runs[0]["runs"]
                },
            }
            for labels, runs in results.conditions
        ],
        "files": experiment.files,
    }


def _interval(estimate: Estimate) -> dict[str, float | None]:
    return {name: value if math.isfinite(value) else None for name, value in estimate._asdict().items()}


def _judged(claim: Claim) -> dict[str, Any]:
    return {"verdict": claim.verdict, "found": claim.found, **_interval(claim.estimate)}


def as_json(summaries: dict[str, Any]) -> str:
    headlines = {name: value for summary in summaries.values() for name, value in summary["headline"].items()}
    experiments = {
        name: {key: value for key, value in summary.items() if key != "headline"}
        for name, summary in summaries.items()
    }
    return (
        json.dumps({"version": VERSION, **headlines, "experiments": experiments}, indent=2, allow_nan=False)
        + "\n"
    )


def as_markdown(summaries: dict[str, Any]) -> str:
    sections = (_section(name, summary) for name, summary in summaries.items())
    return "\n".join([_PREFACE, _verdicts(summaries), *sections])


def _verdicts(summaries: dict[str, Any]) -> str:
    headings = ["experiment", "claim", "published", "test", "our defaults", "verdict", "`paper` preset"]
    rows = [
        [
            f"{name}, with {changes}" if (changes := listed(summary.get("changes", {}))) else name,
            *(claim[column] for column in ("claim", "published", "test", "found")),
            f"**{claim['verdict']}**",
            "{found}: {verdict}".format(**claim["paper"]) if claim["paper"] else "",
        ]
        for name, summary in summaries.items()
        for claim in summary["claims"]
    ]
    return f"## Verdicts\n\n{_table(headings, rows)}\n"


def _section(name: str, summary: dict[str, Any]) -> str:
    claims, conditions = summary["claims"], summary["conditions"]
    measures = list(dict.fromkeys(measure for each in conditions for measure in each["measures"]))
    means = [
        [*each["labels"].values(), *(_in_brackets(each["measures"].get(measure)) for measure in measures)]
        for each in conditions
    ]
    failed = [claim["claim"] for claim in claims if claim["verdict"] == "fails"]
    changes = listed(summary.get("changes", {}))
    of_paper = f", and {summary['paper_runs']} under the `paper` preset" if summary["paper_runs"] else ""
    parts = [
        f"## {name}",
        summary["setup"],
        *([f"**In place of our defaults:** {changes}."] if changes else []),
        f"Runs of each condition: {summary['runs']}{of_paper}. "
        + "Trials: {trials}. Seed: {seed}. Code: `{code}`.".format(**summary),
        *([f"**Not reproduced:** {'; '.join(failed)}."] if failed else []),
        _table([*conditions[0]["labels"], *measures], means),
        *(f"![{file}]({file})" for file in summary["files"] if file.endswith(".png")),
    ]
    return "\n\n".join(parts) + "\n"


def listed(changes: Mapping[str, Any]) -> str:
    return ", ".join(f"{name} {value}" for name, value in changes.items())


def _in_brackets(interval: dict[str, Any] | None) -> str:
    if interval is None:
        return ""
    form = ",.0f" if abs(interval["mean"]) >= 20 else ".3f"
    mean, *ends = (format(value, form) for value in interval.values() if value is not None)
    return f"{mean} [{', '.join(ends)}]" if ends else mean


def _table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)
