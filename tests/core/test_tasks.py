"""The library in each kind of environment: vectors, turns, teams, and agents that come and go."""

import copy
from typing import ClassVar

import gymnasium
import numpy as np
import pytest
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from pettingzoo import ParallelEnv
from pettingzoo.utils import parallel_to_aec

from memas_core import MODULAR, Minds, evaluate, minds_for, teams_for, train
from memas_core.library import progress
from memas_core.minefield.environment import MinefieldEnv

pytestmark = pytest.mark.usefixtures("short_surveys")


class Corridor(gymnasium.Env):
    """The far end pays. Its places fill little of their declared range, and the near end allows one move only."""

    observation_space, action_space = spaces.Box(0, 255, (1,), np.uint8), spaces.Discrete(2, start=3)

    def reset(self, seed=None, options=None):
        super().reset(seed=seed)
        self.place = self.steps = 0
        return self.seen()

    def seen(self):
        mask = np.array([self.place > 0, True], np.int8)
        return np.array([self.place], np.uint8), {"action_mask": mask, "is_success": self.place == 5}

    def step(self, action):
        assert self.place > 0 or action == 4
        self.place, self.steps = self.place + (1 if action == 4 else -1), self.steps + 1
        observation, info = self.seen()
        return observation, -1.0, self.place == 5, self.steps == 12, info


class Guessing(ParallelEnv):
    """For three rounds each agent sees a number, and earns 1 for naming it. The teams' spaces differ."""

    metadata: ClassVar = {"name": "guessing"}
    render_mode = None
    possible_agents = ("fox_0", "fox_1", "hen_0")

    def observation_space(self, agent):
        return self.action_space(agent)

    def action_space(self, agent):
        return spaces.Discrete(3 if agent.startswith("fox") else 2, start=1)

    def reset(self, seed=None, options=None):
        self.chance, self.rounds, self.agents = np.random.default_rng(seed), 0, list(self.possible_agents)
        return self.deal(), {agent: {} for agent in self.agents}

    def deal(self):
        self.numbers = {agent: 1 + self.chance.integers(self.action_space(agent).n) for agent in self.agents}
        return self.numbers

    def step(self, actions):
        rewards = {agent: float(actions[agent] == self.numbers[agent]) for agent in self.agents}
        self.rounds, self.last_actions, seen = self.rounds + 1, actions, self.deal()
        ended = dict.fromkeys(self.agents, self.rounds == 3)
        self.agents = [] if self.rounds == 3 else self.agents
        return seen, rewards, ended, dict.fromkeys(ended, False), {agent: {} for agent in ended}


class Visitors(ParallelEnv):
    """Six visitors come at each of four steps. Cats earn 1 for action 0 and dogs for action 1, and all look alike."""

    possible_agents = tuple(f"visitor_{number}" for number in range(24))
    minds_hint: ClassVar = {"kinds": {"cat": [0], "dog": [1]}, "agents": 4, "action_names": ["purr", "bark"]}

    def observation_space(self, agent):
        return spaces.Discrete(1)

    def action_space(self, agent):
        return spaces.Discrete(2)

    def reset(self, seed=None, options=None):
        self.come = 0
        return self.arrivals()

    def arrivals(self):
        self.agents, self.come = self.possible_agents[self.come : self.come + 6], self.come + 6
        infos = {agent: {"kind": ("cat", "dog")[place % 2]} for place, agent in enumerate(self.agents)}
        return dict.fromkeys(self.agents, 0), infos

    def step(self, actions):
        rewards = {agent: float(actions[agent] == place % 2) for place, agent in enumerate(self.agents)}
        seen, infos = self.arrivals()
        return (
            seen | dict.fromkeys(rewards, 0),
            rewards,
            dict.fromkeys(rewards, True),
            dict.fromkeys(rewards, False),
            infos,
        )


@pytest.mark.parametrize("mode", AutoresetMode)
def test_each_copy_in_a_vector_environment_is_one_agents(mode):
    env, told = SyncVectorEnv([Corridor] * 3, autoreset_mode=mode), []
    minds = minds_for(env)
    earned = train(minds, env, 30, callback=told.append)
    assert earned.shape == (30, 3)
    assert -12 <= earned.min() < earned.max() == -5
    assert all(trial.successes[trial.earned > -12].all() for trial in told)
    assert evaluate(minds, Corridor(), 1).tolist() == [[-5] * 3]
    assert minds.values([4])[1] == pytest.approx(-1, abs=0.3)


@pytest.mark.parametrize("agents", [1, 3])
def test_a_vector_environment_serves_any_number_of_agents(agents):
    env = gymnasium.make_vec("CartPole-v1", 2)
    minds = minds_for(env, agents)
    assert (train(minds, env, 2) > 5).all()
    assert minds.meme_counts.min() > 0


@pytest.mark.parametrize("convert", [lambda env: env, parallel_to_aec], ids=["parallel", "aec"])
def test_teams_whose_spaces_differ_learn_together(convert):
    env = convert(Guessing())
    teams = teams_for(env)
    assert {name: earned.shape for name, earned in train(teams, env, 300).items()} == {
        "fox": (300, 2),
        "hen": (300, 1),
    }
    assert {name: earned.mean() for name, earned in evaluate(teams, env, 10).items()} == {"fox": 3, "hen": 3}


def test_one_team_learns_against_another_that_stays_as_it_is(tmp_path):
    env = Guessing()
    foxes, hen = minds_for(env, team="fox"), minds_for(env, team="hen_0")
    train(hen, env, 100, against="random")
    hen.save(tmp_path / "hen.npz")
    hen = Minds.load(tmp_path / "hen.npz")
    before = hen.trials, hen.memes()
    train(foxes, env, 300, against=hen)
    assert (hen.trials, hen.memes()) == before
    assert evaluate(foxes, env, 5, against=lambda name, observation, info: 2).mean() == 3
    assert env.last_actions["hen_0"] == 2


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda env: minds_for(env), "use teams_for"),
        (lambda env: minds_for(env, team="wolf"), "its teams are fox, hen"),
        (lambda env: train(minds_for(env, team="fox"), env, 1), "nobody plays hen_0"),
        (lambda env: train(minds_for(env, team="fox"), env, 1, against="best"), "against must be"),
        (lambda env: train(teams_for(env), env, 1, against="random"), "leaves none"),
        (lambda env: train(minds_for(env, team="fox"), MinefieldEnv(), 1), "lacks"),
    ],
)
def test_a_mistake_about_teams_is_named(mistake, message):
    with pytest.raises((TypeError, ValueError), match=message):
        mistake(Guessing())


def test_agents_that_come_and_go_are_played_by_minds_of_their_kind():
    env = Visitors()
    minds = minds_for(env)
    train(minds, env, 30)
    assert minds.design.attributes == ((0,), (1,), (0,), (1,))
    assert [minds.why([0], agent=agent).then for agent in range(4)] == ["purr", "bark"] * 2
    assert evaluate(minds, env, 1).tolist() == [[1] * 4]


class Stalls(gymnasium.Env):
    """Each of six stalls shows its price, and the cheapest rates best. An episode times out after four."""

    observation_space, action_space = spaces.Box(0, 1, (6,)), spaces.Discrete(6)

    def __init__(self, **hint):
        self.minds_hint = hint

    def reset(self, seed=None, options=None):
        super().reset(seed=seed)
        self.steps, self.prices = 0, self.np_random.permutation(6) / 5
        return self.prices, {}

    def step(self, action):
        self.steps, rating, self.prices = (
            self.steps + 1,
            1 - self.prices[action],
            self.np_random.permutation(6) / 5,
        )
        return self.prices, rating, False, self.steps == 4, {}


def test_actions_with_senses_of_their_own_share_what_is_learned():
    env = Stalls(senses_of_each_action=1, banks=[0] * 6, rated_rewards=True)
    minds = minds_for(env)
    train(minds, env, 100)
    assert minds.meme_counts[0] == 6
    assert evaluate(minds, env, 10).mean() == 4
    assert str(minds.why([1, 1, 0, 1, 1, 1])).startswith("when observation[2] is about 0, then action 2")


def test_minds_look_no_further_ahead_than_an_episode_lasts():
    assert minds_for(Stalls()).design.config.discount == 0.75
    assert minds_for(Stalls(settings={"discount": 0.9})).design.config.discount == 0.9


def test_a_wrappers_hint_replaces_that_of_its_environment():
    env = gymnasium.Wrapper(Stalls(settings={"modules": 2}))
    assert minds_for(env).design.config.modules == 2
    env.minds_hint = {"settings": {"modules": 3}}
    assert minds_for(env).design.config.modules == 3


def test_a_bad_hint_is_named():
    env = Visitors()
    env.minds_hint = {"kinds": {"cat": [2]}}
    with pytest.raises(ValueError, match=r"minds_hint: kinds\.cat"):
        minds_for(env)


def test_tanks_learn_to_arrive_although_every_step_earns_something():
    env, told = MinefieldEnv(), []
    minds = minds_for(env)
    train(minds, env, 100)
    evaluate(minds, env, 30, callback=told.append)
    assert np.mean([trial.successes for trial in told]) > 0.7


def test_a_callback_stops_training_and_the_minds_go_on_from_there():
    env = Corridor()
    minds = minds_for(env, config=MODULAR)
    twin = copy.deepcopy(minds)
    first = train(minds, env, 100, callback=lambda trial: trial.number == 3)
    np.testing.assert_array_equal(np.vstack([first, train(minds, env, 4)]), train(twin, env, 7))


@pytest.mark.parametrize(
    ("terminal", "wanted", "shown"), [(False, None, False), (False, True, True), (True, None, True)]
)
def test_long_training_shows_its_progress(monkeypatch, capsys, terminal, wanted, shown):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    monkeypatch.setattr("sys.stderr.isatty", lambda: terminal)
    monkeypatch.setenv("TERM", "xterm")
    train(minds_for(Corridor()), Corridor(), 3, progress=wanted)
    assert ("of 3, lately earning -" in capsys.readouterr().err) == shown
