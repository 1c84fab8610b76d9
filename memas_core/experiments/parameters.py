"""An experiment with other parameters: changed once, or swept over several values."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import partial
from typing import Any

from pydantic import ValidationError

from memas_core.config import Choice, Config
from memas_core.experiments.claims import Claim
from memas_core.experiments.design import Experiment
from memas_core.experiments.errors import ExperimentError
from memas_core.experiments.results import Results
from memas_core.experiments.runs import Condition
from memas_core.experiments.sweep_plot import sweep_figure

MOST_VALUES = 30


def with_changes(experiment: Experiment, changes: Mapping[str, Any]) -> Experiment:
    """The same, with some of our defaults replaced. The `paper` preset stays as it was published."""
    written = {name: _written(experiment, name, value) for name, value in changes.items()}
    return replace(
        experiment,
        conditions=[_changed(each, written) if _is_ours(each) else each for each in experiment.conditions],
        changes={**experiment.changes, **written},
    )


def swept(experiment: Experiment, parameter: str, values: Sequence[Any]) -> Experiment:
    """A new experiment, which runs our defaults' conditions and judges every claim at each of a parameter's values."""
    written = [_written(experiment, parameter, value) for value in values]
    if parameter in experiment.changes:
        raise ExperimentError(f"{parameter} is both given a value and swept. Leave one out.")
    if not 2 <= len(written) <= MOST_VALUES:
        raise ExperimentError(f"A sweep takes 2 to {MOST_VALUES} values of {parameter}, with commas between.")
    if repeated := [value for value in written if written.count(value) > 1]:
        raise ExperimentError(
            f"The sweep has {parameter} {repeated[0]} twice. Commas part the values, and a decimal takes a point."
        )
    ordered = written if isinstance(written[0], str) else sorted(written)
    return Experiment(
        name=f"{experiment.name}-{parameter}",
        setup=f"{experiment.setup} Every condition runs with each `{parameter}` of {', '.join(map(str, ordered))}.",
        runs=experiment.runs,
        trials=experiment.trials,
        conditions=[
            replace(_changed(each, {parameter: value}), labels={**each.labels, parameter: str(value)})
            for value in ordered
            for each in filter(_is_ours, experiment.conditions)
        ],
        tables=experiment.tables,
        claims=partial(_claims_at_each_value, experiment, parameter),
        figures={"sweep": partial(sweep_figure, parameter)},
        changes=experiment.changes,
    )


def _claims_at_each_value(experiment: Experiment, parameter: str, results: Results) -> list[Claim]:
    by_value = [
        [
            replace(claim, text=f"{claim.text} ({parameter} {value})")
            for claim in experiment.claims(results.where(**{parameter: value}))
        ]
        for value in results.levels(parameter)
    ]
    return [claim for same_claim in zip(*by_value, strict=True) for claim in same_claim]


def _is_ours(condition: Condition) -> bool:
    return condition.labels["preset"] == "default"


def _changed(condition: Condition, changes: Mapping[str, Any]) -> Condition:
    try:
        return replace(condition, config=condition.config.but(**changes))
    except ValidationError as error:
        given = ", ".join(f"{name} {value!r}" for name, value in changes.items())
        raise ExperimentError(f"Cannot use {given}: {error.errors()[0]['msg']}.") from None


def _written(experiment: Experiment, name: str, value: Any) -> Any:
    """A value as a parameter file has it. Raises ExperimentError unless the experiment can take it."""
    if name not in Config.model_fields:
        hint = "".join(f" Did you mean {near}?" for near in get_close_matches(name, Config.model_fields, 1))
        raise ExperimentError(f"There is no parameter {name!r}.{hint}")
    ours = [each for each in experiment.conditions if _is_ours(each)]
    if name == "teaching" or len({getattr(each.config, name) for each in ours}) > 1:
        raise ExperimentError(
            f"The experiment {experiment.name} sets {name} itself, so it cannot be changed there."
        )
    kind = Config.model_fields[name].annotation
    if isinstance(kind, type) and issubclass(kind, Choice):
        words = [option.word for option in kind]
        if not isinstance(value, kind) and str(value).strip().lower() not in words:
            raise ExperimentError(f"Cannot use {name} {value!r}: it takes {', '.join(words)}.")
    return _changed(ours[0], {name: value}).config.model_dump()[name]
