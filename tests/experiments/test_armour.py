from dataclasses import replace

import pytest

from homeland_defense.research.experiments.escort import escort_experiment
from memas_core.experiments.armour import ARMOUR, THREE_KINDS_OF_ARMOUR
from memas_core.experiments.runner import Options, run_experiments


def rules_of(experiment, **labels):
    return {
        each.config.teaching.word for each in experiment.conditions if labels.items() <= each.labels.items()
    }


def test_each_set_up_has_its_own_papers_rules_and_the_solo_control():
    assert rules_of(ARMOUR, year=2017) == rules_of(THREE_KINDS_OF_ARMOUR) == {"memas-e", "memas-c", "solo"}
    of_2013 = {"memas-e-2013", "elite-2013", "solo"}
    assert rules_of(ARMOUR, year=2013) == rules_of(escort_experiment(), preset="paper") == of_2013


def test_the_controls_add_up_to_the_published_gain_and_the_weights_are_judged(tmp_path):
    summary = run_experiments([replace(ARMOUR, figures={})], tmp_path, Options(2, 60, jobs=1))["armour"]
    found = {claim["claim"]: claim["mean"] for claim in summary["claims"]}
    for year in "", "2013: ":
        good, harm = (
            found[f"{year}Thin armour does {what} than alone"]
            for what in ("better under MeMAS-E", "worse under MeMAS-C")
        )
        assert good + harm == pytest.approx(found[f"{year}Thin armour does better under MeMAS-E"])
        assert 0 < found[f"{year}MeMAS-E trades likeness off against fitness"] < 0.5
