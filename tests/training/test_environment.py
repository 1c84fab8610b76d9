import json

import numpy as np
import pytest
from pettingzoo.test import parallel_api_test, parallel_seed_test

import memas_core
from homeland_defense.content.rules import Move
from homeland_defense.defenders.styles import Style
from homeland_defense.errors import GameError
from homeland_defense.storage import levels
from homeland_defense.training.environment import SiegeEnv
from homeland_defense.training.opponents import sparring_for


@pytest.fixture
def short_level(tmp_path):
    level = levels.shipped(levels.DEFAULT).model_dump(include={"title", "map"})
    path = tmp_path / "short.yaml"
    path.write_text(json.dumps(level | {"waves": [{"raiders": 8, "repeat": 2, "gap": 60}]}))
    return str(path)


@pytest.mark.filterwarnings("error")
def test_it_passes_pettingzoos_api_and_seed_tests(short_level):
    parallel_api_test(SiegeEnv(short_level), num_cycles=10_000)
    parallel_seed_test(SiegeEnv)


@pytest.mark.parametrize("style", [Style.RANDOM, Style.COUNTER])
def test_going_straight_ahead_is_the_rush_control(style):
    env, entered, finished = SiegeEnv(defender=style.word), 0, []
    env.reset(seed=3)
    while env.agents:
        observations, rewards, ended, timed_out, infos = env.step(dict.fromkeys(env.agents, int(Move.AHEAD)))
        finished += [name for name in rewards if ended[name] or timed_out[name]]
        entered += sum(info["is_success"] for info in infos.values())
        assert all(rewards[name] == infos[name]["is_success"] for name in rewards if ended[name])
    rush = sparring_for("rush", env.level).play(style, 3).world.state
    assert all(env.observation_space(name).contains(seen) for name, seen in observations.items())
    assert 0 < entered == rush.intruders
    assert len(finished) == len(set(finished)) == rush.raids.sum()


def test_a_chosen_move_changes_what_the_raider_then_senses():
    def sensed(move):
        env = SiegeEnv()
        env.reset(seed=3)
        return [env.step(dict.fromkeys(env.agents, int(move)))[0].get("raid_0") for _ in range(40)]

    assert not all(map(np.array_equal, sensed(Move.AHEAD), sensed(Move.BEAR_LEFT)))


def test_the_librarys_minds_can_raid(short_level):
    env = SiegeEnv(short_level)
    minds = memas_core.minds_for(env)
    assert np.isfinite(memas_core.train(minds, env, 2)).all()
    assert minds.meme_counts.min() > 0


def test_mistakes_are_named():
    with pytest.raises(GameError, match="not a siege"):
        SiegeEnv("caravan")
    env = SiegeEnv()
    with pytest.raises(RuntimeError, match="call reset"):
        env.step({})
    env.reset(seed=0)
    with pytest.raises(ValueError, match="raid_0 needs a move from 0 to 4, not 5"):
        env.step({"raid_0": 5})
