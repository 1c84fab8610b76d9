"""The papers' siege, with scripted defenders in place of people."""

from functools import partial

from homeland_defense.research.experiments.match_findings import curves_figure, matches_figure, memas_e_beats
from homeland_defense.research.experiments.match_runs import MATCHES, MatchCondition
from homeland_defense.sim.parameters import SIEGE_CONFIG
from homeland_defense.storage import levels
from homeland_defense.storage.brain_index import CONTROLS
from memas_core.experiments.claims import Claim
from memas_core.experiments.design import Experiment
from memas_core.experiments.results import Results


def _claims(results: Results) -> list[Claim]:
    beats = partial(memas_e_beats, results)

    return [
        beats("MeMAS-E wins more matches than MeMAS-C", "65% against 40%, with people", "wins", "memas-c"),
        beats("More MeMAS-E raids get in", "the same, if it counts raids", "success", "memas-c"),
        beats("Cavalry does better under MeMAS-E", "the players' comments", "success_cavalry", "memas-c"),
        *(
            beats(f"MeMAS-E beats `{rival}` raiders", "not measured", "success", rival)
            for rival in ("solo", *CONTROLS)
        ),
    ]


def siege_experiment() -> Experiment:
    level = levels.shipped(levels.DEFAULT)
    return Experiment(
        name="siege",
        setup=f"Each run trains a warband on {level.title}, then plays {MATCHES} matches against each scripted "
        "defender. `untrained` is MeMAS-E with blank minds, and `rush` runs straight in. The papers' ratings of "
        "routes, intelligence and human-likeness need people, and cannot be checked here.",
        runs=8,
        trials=100,
        conditions=MatchCondition.each(level, SIEGE_CONFIG),
        tables=("runs", "curves", "defenders"),
        claims=_claims,
        figures={"matches": matches_figure, "curves": curves_figure},
    )
