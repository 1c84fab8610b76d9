import copy
import json
import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium import spaces

import memas_core
from memas_core import Bounded, Category, Minds, Unbounded, evaluate, minds_for, train
from memas_core.archive import read_arrays, read_header, write_archive
from memas_core.minefield.environment import MinefieldEnv
from tests.manual import examples

SENSES = [Bounded("heat", 0, 255), Category("colour", 5, start=1), Unbounded("debt", 100, 50)]
BOTH_MINDS = pytest.mark.parametrize("config", [None, memas_core.LONG_TASKS], ids=["modular", "papers"])

pytestmark = pytest.mark.usefixtures("short_surveys")


class Riddle(gymnasium.Env):
    """One step: the right action is whether a huge, unbounded number lies above its mean."""

    observation_space = spaces.Dict(
        number=spaces.Box(-np.inf, np.inf, (1,), np.float64), noise=spaces.Tuple([spaces.MultiBinary(1)])
    )
    action_space = spaces.Discrete(2, start=7)

    def __init__(self, prize=5e4, mean=3e6):
        self.prize, self.mean = prize, mean

    def reset(self, seed=None, options=None):
        super().reset(seed=seed)
        self.seen = {"number": self.np_random.normal(self.mean, 1e5, 1), "noise": (np.zeros(1, np.int8),)}
        return self.seen, {}

    def step(self, action):
        right = action == 7 + (self.seen["number"][0] > self.mean)
        return self.seen, self.prize * right, True, False, {}


def test_the_core_loads_nothing_of_the_game():
    code = (
        "import sys, memas_core; assert 'numba' not in sys.modules; memas_core.Minds;"
        "assert not {'homeland_defense', 'arcade', 'gymnasium'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    ("name", "trials", "least"),
    [("Taxi-v4", 800, -10), ("CartPole-v1", 150, 250), ("MountainCar-v0", 200, -170)],
)
def test_gymnasium_tasks_are_learned_with_the_defaults(name, trials, least):
    env = gymnasium.make(name)
    minds = minds_for(env)
    untrained = evaluate(minds, env, 5).mean()
    train(minds, env, trials)
    assert untrained < least < evaluate(minds, env, 30).mean()


@BOTH_MINDS
def test_unbounded_observations_and_rewards_are_scaled_once_and_for_all(tmp_path, config):
    minds = minds_for(Riddle(), agents=3, config=config)
    design = minds.design
    train(minds, Riddle(), 300)
    assert evaluate(minds, Riddle(), 100).mean() > 0.9 * 5e4
    train(minds, Riddle(prize=1e9, mean=-1e12), 5)
    minds.save(tmp_path / "minds.npz")
    assert Minds.load(tmp_path / "minds.npz").design == design
    assert design.return_scale == 5e4


@BOTH_MINDS
def test_saved_and_copied_minds_go_on_as_the_original_does(tmp_path, config):
    env = MinefieldEnv()
    minds = minds_for(env, seed=4, config=config)
    train(minds, env, 25)
    minds.save(tmp_path / "minds.npz")
    evaluate(minds, env, 3)
    others = Minds.load(tmp_path / "minds.npz"), copy.deepcopy(minds)
    expected = train(minds, env, 15)
    assert any(teacher is not None for teacher in minds.teachers)
    for other in others:
        np.testing.assert_array_equal(train(other, env, 15), expected)
        assert other.memes(5) == minds.memes(5)


@pytest.mark.parametrize(
    ("name", "make"),
    [
        ("pole", lambda: gymnasium.make("CartPole-v1")),
        ("lake", lambda: gymnasium.make("FrozenLake-v1")),
        ("tanks", MinefieldEnv),
    ],
)
def test_minds_saved_by_the_first_release_go_on_exactly_as_they_did_there(name, make):
    samples, env = Path(__file__).parent / "samples", make()
    minds = Minds.load(samples / f"{name}-minds-1.npz")
    assert json.loads((samples / "going-on-1.json").read_text())[name] == {
        "earned": train(minds, env, 30).sum(axis=0).tolist(),
        "fitness": minds.fitness.tolist(),
        "teachers": minds.teachers,
        "memes": minds.meme_counts.tolist(),
        "last_meme": str(minds.memes()[-1]),
        "evaluated": evaluate(minds, env, 5).sum(axis=0).tolist(),
    }


def test_actions_are_numbered_from_the_start_of_their_space():
    minds = minds_for(Riddle())
    train(minds, Riddle(), 200)
    low, high = [2.9e6, 0], [3.1e6, 0]
    assert (minds.best(low), minds.best(high)) == (7, 8)
    assert (minds.why(high).action, minds.why(high).then) == (8, "action 8")
    assert [minds.act(low, possible=mask) for mask in ([1, 0], [0, 1])] == [7, 8]


def one_step_each(minds, rewards):
    for agent, reward in enumerate(rewards):
        if reward is not None:
            minds.act([0, 1, 0], agent=agent)
            minds.learn(reward, None, ended=True, agent=agent)


@pytest.mark.parametrize(
    ("rewards", "fitness", "teachers"),
    [([0, 0, 1, 0], [0, 0, 1, 0], [2, 2, None, 2]), ([0, 0, 0, 0], [0, 0, 0, 0], [None] * 4)],
)
def test_agents_who_earn_nothing_have_not_succeeded(rewards, fitness, teachers):
    minds = Minds(SENSES, 1, 4, config=memas_core.LONG_TASKS.but(refresh_trials=1, teaching="memas-c"))
    one_step_each(minds, rewards)
    minds.end_trial()
    assert (minds.fitness.tolist(), minds.teachers) == (fitness, teachers)


def test_in_a_team_with_one_reward_the_agent_who_foresaw_it_teaches():
    minds = Minds(SENSES, 1, 3, config=memas_core.LONG_TASKS.but(refresh_trials=1, teaching="memas-c"))
    one_step_each(minds, [None, 5, None])
    minds.end_trial([False] * 3)
    one_step_each(minds, [5, 5, 5])
    minds.end_trial()
    assert minds.teachers == [1, None, 1]


@BOTH_MINDS
def test_one_call_for_many_agents_does_what_a_call_for_each_does(config):
    together, singly = (Minds(SENSES, 3, 4, config=config, first_action=5) for _ in range(2))
    chance = np.random.default_rng(0)
    for trial in range(30):
        agents, rewards = chance.permutation(4)[:3], chance.random(3)
        before, after = chance.integers(1, 6, (2, 3, 3))
        possible, ended = np.arange(3) != chance.integers(4, size=(3, 1)), chance.random(3) < 0.5
        calls = [(before[row], {"agent": agents[row], "possible": possible[row]}) for row in range(3)]
        actions = together.act_all(before, agents=agents, possible=possible)
        assert actions.tolist() == [singly.act(seen, **options) for seen, options in calls]
        together.learn_all(rewards, after, ended=ended, agents=agents)
        for row, agent in enumerate(agents):
            singly.learn(rewards[row], after[row], ended=ended[row], agent=agent)
        best = together.best_all(before, agents=agents, possible=possible)
        assert best.tolist() == [singly.best(seen, **options) for seen, options in calls], trial
        together.end_trial()
        singly.end_trial()
    assert together.memes(3) == singly.memes(3) != []


@BOTH_MINDS
def test_a_clone_knows_what_its_original_does_and_a_new_agent_nothing(config):
    env = gymnasium.make("CartPole-v1")
    minds = minds_for(env, [[0], [1]], config=config)
    train(minds, env, 12)
    known = minds.memes(1)
    assert (minds.add_agent(clone_of=1), minds.add_agent([0.5])) == (2, 3)
    assert (minds.memes(1), minds.memes(2), minds.memes(3)) == (known, known, [])
    assert minds.fitness[2] == minds.fitness[1]
    assert minds.design.attributes == ((0,), (1,), (1,), (0.5,))
    assert train(minds, env, 2).shape == (2, 4)
    assert minds.memes(1) != minds.memes(2)


@BOTH_MINDS
def test_a_function_can_choose_the_teachers(tmp_path, config):
    def next_along(minds, student):
        return student + 1 if student + 1 < minds.agents else None

    minds = minds_for(Riddle(), 3, config=config, teacher_rule=next_along)
    train(minds, Riddle(), 10)
    assert minds.teachers == [1, 2, None]
    minds.save(tmp_path / "minds.npz")
    with pytest.raises(RuntimeError, match="choose teachers by next_along"):
        train(Minds.load(tmp_path / "minds.npz"), Riddle(), 1)
    loaded = Minds.load(tmp_path / "minds.npz", teacher_rule=next_along)
    np.testing.assert_array_equal(train(loaded, Riddle(), 20), train(minds, Riddle(), 20))


@pytest.mark.parametrize(
    ("name", "config"),
    [
        ("CartPole-v1", None),
        ("CartPole-v1", memas_core.MODULAR.but(modules=5, attention_rate=0.2)),
        ("CartPole-v1", memas_core.LONG_TASKS),
        ("MountainCar-v0", memas_core.LONG_TASKS.but(learning_rate=0.5)),
        ("Blackjack-v1", None),
        ("Blackjack-v1", memas_core.Config(judging="by-sense", state_vigilance=1)),
    ],
)
def test_the_readout_in_the_docs_repeats_the_best_actions_from_exported_memes(tmp_path, name, config):
    env, names = gymnasium.make(name), {}
    minds = minds_for(env, 2, config=config)
    train(minds, env, 10 if name == "MountainCar-v0" else 30)
    minds.export(tmp_path / "memes.json", agent=1)
    exported = json.loads((tmp_path / "memes.json").read_text())
    exec(next(example for example in examples("library.md", "python") if "def best_action" in example), names)
    env.action_space.seed(0)
    observation, actions = env.reset(seed=0)[0], set()
    for _ in range(60):
        actions.add(action := minds.best(observation, agent=1))
        assert names["best_action"](exported, observation) == action
        observation, _, ended, _, _ = env.step(env.action_space.sample())
        observation = env.reset()[0] if ended else observation
    assert len(actions) > 1


def test_exported_bounds_are_in_the_senses_own_units(tmp_path):
    minds = Minds(SENSES, 1, config=memas_core.Config(state_vigilance=0.5, value_vigilance=0.5))
    for observation in ([20, 1, 100], [30, 2, 1e9]):
        minds.act(observation)
        minds.learn(0, None, ended=True)
    minds.export(tmp_path / "memes.json")
    (meme,) = json.loads((tmp_path / "memes.json").read_text())["modules"][0]["memes"]
    assert meme["bounds"] == [[20, 30], [0, 1], [0, 0], [0, 0], [pytest.approx(100, abs=0.5), None]]


def test_a_meme_reads_as_a_rule():
    config = memas_core.Config(state_vigilance=0.5, value_vigilance=0.5, td_rate=1)
    minds = Minds(SENSES, ["wait"], config=config, return_scale=10)
    assert minds.why([20, 1, 100]) is None
    for observation in ([20, 1, 100], [30, 2, 1e9]):
        minds.act(observation)
        minds.learn(4, None, ended=True)
    rule = "when heat is 20 to 30 and colour is 1 or 2 and debt is at least 100, then wait, worth 4"
    assert [str(meme) for meme in minds.memes()] == [str(minds.why([25, 2, 200]))] == [rule]
    assert minds.values([25, 2, 200]) == pytest.approx([4])


@BOTH_MINDS
def test_only_possible_actions_are_chosen(config):
    minds = Minds(SENSES, 4, config=config)
    assert {minds.act([0, 1, 0], possible=[0, 1, 0, 1]) for _ in range(50)} == {1, 3}
    assert {minds.act([0, 1, 0]) for _ in range(50)} == {0, 1, 2, 3}


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda minds: minds.act([np.nan, 1, 0]), "heat is nan"),
        (lambda minds: minds.best([0, 1, np.inf]), "debt is inf"),
        (lambda minds: minds.learn(0, [0, 6, 0]), "colour is 6.0, not a whole number from 1 to 5"),
        (lambda minds: minds.act([0, 1]), r"shape \(2,\), not \(3,\)"),
        (lambda minds: minds.learn(np.nan, [0, 1, 0]), "reward is nan"),
        (lambda minds: minds.act([0, 1, 0], possible=[0, 0]), "no action is possible"),
        (lambda minds: minds.act([0, 1, 0], possible=[1]), "possible has shape"),
        (lambda minds: minds.act([0, 1, 0], agent=-1), "no agent -1"),
        (lambda minds: minds.learn(0, [0, 1, 0], agent=1), "must act before it learns"),
        (lambda minds: minds.end_trial([True]), "successes has shape"),
        (lambda minds: train(minds, Riddle(), 1), "senses, actions and agents"),
        (lambda minds: minds.act_all([[0, 1, 0], [0, 1, np.nan]]), "for agent 1, .* debt is nan"),
        (lambda minds: minds.act_all([[0, 1, 0]]), "observations has shape"),
        (lambda minds: minds.act_all([[0, 1, 0]] * 2, agents=[1, 1]), "each at most once"),
        (lambda minds: minds.best_all([[0, 1, 0]], agents=[2]), "no agent 2"),
        (lambda minds: minds.act_all([[0, 1, 0]] * 2, possible=[[1, 0], [0, 0]]), "possible for agent 1"),
        (lambda minds: minds.learn_all([1, 1], [[0, 1, 0]] * 2), "must act before it learns"),
        (lambda minds: minds.learn_all([np.inf], [[0, 1, 0]], agents=[0]), "reward is inf"),
        (lambda minds: minds.add_agent(), "call end_trial"),
    ],
)
@BOTH_MINDS
def test_a_mistake_is_named_and_changes_nothing(mistake, message, config):
    minds, twin = Minds(SENSES, 2, 2, config=config), Minds(SENSES, 2, 2, config=config)
    assert minds.act([0, 1, 0]) == twin.act([0, 1, 0])
    with pytest.raises((ValueError, IndexError, RuntimeError), match=message):
        mistake(minds)
    for each in (minds, twin):
        each.learn(1, [9, 2, 0])
    assert minds.memes() == twin.memes()
    assert [minds.act([5, 1, 0]) for _ in range(20)] == [twin.act([5, 1, 0]) for _ in range(20)]


def riddle_seeing(space):
    env = Riddle()
    env.observation_space = space
    return env


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: gymnasium.make("Pendulum-v1"), "must be Discrete"),
        (lambda: riddle_seeing(spaces.Text(5)), "Text.* is not supported"),
        (lambda: riddle_seeing(spaces.Box(0, 255, (84, 84))), "7,056 numbers"),
        (lambda: "CartPole-v1", "str is not supported"),
        (lambda: Riddle(mean=np.nan), r"number\[0\] is nan"),
    ],
)
def test_an_environment_that_cannot_be_learned_is_refused(make, message):
    with pytest.raises((TypeError, ValueError), match=message):
        minds_for(make())


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 3}, "newer release"),
        ({"format": "brain"}, "another kind of file"),
        ({"actions": ["one"]}, "sample_masks"),
        ({"attributes": [[0]] * 10_001}, "attributes"),
        ({"senses": [{"kind": "bounded", "name": "flat", "low": 1, "high": 1}]}, "high must be above low"),
    ],
)
def test_a_file_that_does_not_fit_is_refused(tmp_path, change, message):
    path = tmp_path / "minds.npz"
    Minds(SENSES, 2).save(path)
    write_archive(path, read_header(path) | change, read_arrays(path))
    with pytest.raises(ValueError, match=message):
        Minds.load(path)
