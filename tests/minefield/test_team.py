import numpy as np
import pytest

from memas_core.config import PAPER, Config, Teaching
from memas_core.experiments.tank_runs import trials_to_competence
from memas_core.minefield.task import ONE_TANK, SIX_TANKS, THREE_KINDS, TWO_KINDS, Armour, Fate, Task
from memas_core.minefield.team import Diversity, Team, move_entropy, observer_crossings
from memas_core.snapshot import fingerprint, snapshot
from tests.benchmarks import q_learner


def test_one_tank_learns_and_does_as_well_on_fresh_fields():
    teams = [Team(ONE_TANK, Config(), seed) for seed in range(5000, 5030)]
    assert np.mean([team.test(200) == Fate.ARRIVED for team in teams]) < 0.2
    assert np.mean([team.train(3000)[-500:] == Fate.ARRIVED for team in teams]) >= 0.99
    assert np.mean([team.test(1000) == Fate.ARRIVED for team in teams]) >= 0.99


PUBLISHED_TASK = ONE_TANK.but(reward="paper", mirror=False)


def test_one_tank_learns_with_the_published_parameters_and_reward():
    fates = [Team(PUBLISHED_TASK, PAPER, seed).train(3000)[-500:] for seed in range(5000, 5020)]
    assert np.mean(np.array(fates) == Fate.ARRIVED) >= 0.7


@pytest.mark.parametrize(("reward", "penalised"), [("paper", True), ("progress", False)])
def test_only_the_published_reward_teaches_that_a_time_out_is_worth_nothing(reward, penalised):
    team = Team(Task(size=200, heavy_mines=0, steps=1, reward=reward), PAPER, 1)
    assert team.train(1)[0, 0] == Fate.TIMED_OUT
    [value] = snapshot(team.society)["value"]
    assert (value == 0) == penalised


def test_the_benchmarks_q_learner_learns_the_task_too():
    assert q_learner.run(5000)[1] > 0.9


def test_six_tanks_learn():
    assert (
        np.mean(
            [Team(SIX_TANKS, Config(), seed).train(3000)[-500:] == Fate.ARRIVED for seed in range(5000, 5006)]
        )
        >= 0.97
    )


def test_imitation_saves_trials_when_exploration_does_not_set_the_pace():
    def trials_needed(teaching):
        config = Config(teaching=teaching, exploration=0.02)
        teams = (Team(SIX_TANKS, config, seed) for seed in range(5000, 5060))
        return np.mean([trials_to_competence(team.train(1000) == Fate.ARRIVED) for team in teams])

    assert trials_needed("memas-c") < 0.9 * trials_needed("solo")


def test_thin_armour_dies_of_copying_thick_armour():
    thin = np.array(TWO_KINDS.armours) == Armour.THIN
    mined = {
        teaching: sum(
            np.sum(Team(TWO_KINDS, Config(teaching=teaching), seed).train(2000)[1000:, thin] == Fate.MINED)
            for seed in range(5000, 5003)
        )
        for teaching in ("memas-e", "memas-c")
    }
    assert mined["memas-c"] > 1.2 * mined["memas-e"]


@pytest.mark.parametrize("config", [Config(), PAPER], ids=["default", "paper"])
def test_pauses_and_measurements_do_not_change_training(config):
    unbroken, watched, diversity = (
        Team(SIX_TANKS, config, 1),
        Team(SIX_TANKS, config, 1),
        Diversity(SIX_TANKS, 1),
    )
    parts = []
    for trials in (1, 49, 0, 150):
        parts.append(watched.train(trials))
        watched.test(5), watched.cross(2), diversity.of(watched)
    assert np.array_equal(np.concatenate(parts), unbroken.train(200))
    assert fingerprint(watched.society) == fingerprint(unbroken.society)


@pytest.mark.parametrize(
    "task", [ONE_TANK, PUBLISHED_TASK.but(thin=6), THREE_KINDS], ids=["one", "six", "three kinds"]
)
@pytest.mark.parametrize(
    "config", [Config(), PAPER, Config(search="greedy", first_td_rate=1)], ids=["default", "paper", "tree"]
)
def test_a_team_learns_the_very_same_with_its_memo_as_without(task, config):
    quick, searching = teams = [Team(task, config, 1, memo) for memo in (True, False)]
    assert np.array_equal(*(team.train(1500 // len(task.armours)) for team in teams))
    assert fingerprint(quick.society) == fingerprint(searching.society)


def test_the_preset_of_the_first_release_still_learns_as_it_did():
    team = Team(SIX_TANKS, PAPER.but(update="bounded", resonance="and"), 1)
    fates = np.bincount(team.train(300).ravel()).tolist()
    assert (fates, team.society.tally.steps) == ([0, 461, 786, 374, 179], 21599)  # from 0.1.0


def test_rival_teams_cross_the_same_field_by_routes_that_tell_their_fates():
    teams = [Team(TWO_KINDS, Config(teaching=teaching), 1) for teaching in ("memas-e", "solo")]
    teams[0].train(100)
    seen = set()
    for seed in range(15):
        first, second = crossings = [team.cross(seed) for team in teams]
        assert first.target == second.target and np.array_equal(first.heavy_mines, second.heavy_mines)
        for crossing in crossings:
            for armour, route, fate in zip(crossing.armours, crossing.routes, crossing.fates, strict=True):
                deadly = crossing.heavy_mines.tolist() + crossing.light_mines.tolist() * (
                    armour == Armour.THIN
                )
                assert np.abs(np.diff(route, axis=0)).max(initial=0) <= 1
                assert not any(place in deadly for place in route[:-1].tolist())
                assert (tuple(route[-1]) == crossing.target) == (fate == Fate.ARRIVED)
                assert fate != Fate.MINED or route[-1].tolist() in deadly
                assert fate != Fate.TIMED_OUT or len(route) == TWO_KINDS.steps + 1
                seen.add(fate)
    assert seen == set(Fate) - {Fate.DRIVING}


def test_corners_end_no_trial_early_and_hang_none():
    fates = Team(Task(size=3, heavy_mines=0, steps=2), Config(), 1).train(500)
    assert set(fates.ravel()) == {Fate.ARRIVED, Fate.TIMED_OUT}


def test_entropy_counts_preferred_moves_and_shares_ties():
    agree, differ, tie = [[0.9, 0.1], [0.6, 0.5]], [[0.9, 0.1], [0.1, 0.9]], [[0.5, 0.5], [0.9, -1.0]]
    values = np.array([agree, differ, tie]).transpose(1, 0, 2)
    assert move_entropy(values) == pytest.approx([0.0, 1.0, 0.811278])


def test_observers_watch_ten_different_fields_that_are_the_same_for_both_teams():
    social, elite = (observer_crossings(teaching, 1) for teaching in (Teaching.MEMAS_E, Teaching.MEMAS_C))
    layouts = [[crossing.heavy_mines.tobytes() for crossing in team] for team in (social, elite)]
    assert layouts[0] == layouts[1] and len(set(layouts[0])) == 10
    assert np.mean([fate == Fate.ARRIVED for crossing in social + elite for fate in crossing.fates]) > 0.8


def test_memas_e_tells_three_kinds_apart_and_so_saves_the_third():
    third = np.array(THREE_KINDS.armours) == Armour.THIRD
    teams = [Team(THREE_KINDS, Config(teaching=teaching), 5000) for teaching in ("memas-e", "memas-c")]
    social, elite = (np.mean(team.train(1500)[-500:, third] == Fate.ARRIVED) for team in teams)
    assert teams[0].society.tally.k1 > 0.8
    assert social > elite + 0.1
