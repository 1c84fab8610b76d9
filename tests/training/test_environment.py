import copy
import json
from itertools import islice

import numpy as np
import pytest
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test
from pettingzoo.utils import parallel_to_aec

import memas_core
from homeland_defense.content.rules import Move
from homeland_defense.defenders.styles import Style
from homeland_defense.errors import GameError
from homeland_defense.training.environment import SiegeEnv
from homeland_defense.training.opponents import sparring_for
from tests.sim.fields import OPEN
from tests.storage.playing import GLADE, LEVELS


def saved(folder, text):
    (folder / "level.yaml").write_text(text)
    return str(folder / "level.yaml")


@pytest.fixture(params=list(LEVELS))
def short_level(tmp_path, request):
    return saved(tmp_path, LEVELS[request.param].replace("repeat: 3, gap: 15", "repeat: 2, gap: 60"))


@pytest.fixture
def first_level(tmp_path):
    """Under the first rules, an option is a step."""
    return saved(
        tmp_path,
        json.dumps(OPEN.model_dump(include={"title", "map"}) | {"rules": "first", "waves": [{"repeat": 3}]}),
    )


def at_random(env, seed=0):
    """Yields what each step of an episode returns."""
    _, infos = env.reset(seed=seed)
    env.action_space(env.agents[0]).seed(seed)
    while env.agents:
        step = env.step(
            {raid: env.action_space(raid).sample(infos[raid]["action_mask"]) for raid in env.agents}
        )
        infos = step[-1]
        yield step


@pytest.mark.filterwarnings(
    "ignore:No agents present"
)  # how many raids an escort has is not known beforehand
@pytest.mark.filterwarnings("error")
def test_it_passes_pettingzoos_api_and_seed_tests(short_level):
    parallel_api_test(SiegeEnv(short_level), num_cycles=10_000)
    parallel_seed_test(lambda: SiegeEnv(short_level))


@pytest.mark.filterwarnings(
    "ignore::UserWarning"
)  # advice on style, such as that an observation is all zeros
def test_it_passes_pettingzoos_test_of_agents_that_take_turns(short_level):
    api_test(parallel_to_aec(SiegeEnv(short_level)), num_cycles=300)


def test_it_returns_plain_values(short_level):
    for _, rewards, ended, timed_out, infos in at_random(SiegeEnv(short_level)):
        flags = *ended.values(), *timed_out.values(), *(info["is_success"] for info in infos.values())
        assert set(map(type, flags)) == {bool} and set(map(type, rewards.values())) == {float}


def test_later_steps_leave_what_a_step_returned_as_it_was(short_level):
    steps = [(step, copy.deepcopy(step)) for step in at_random(SiegeEnv(short_level))]
    assert len(steps) > 5
    for kept, original in steps:
        np.testing.assert_equal(kept, original)


def test_it_renders_the_match_as_it_goes(short_level):
    env = SiegeEnv(short_level, render_mode="rgb_array")
    first, later = (env.render() for _ in islice(at_random(env), 0, 8, 7))
    assert first.dtype == np.uint8 and first.shape == later.shape and first.shape[2] == 3
    assert not np.array_equal(first, later) and SiegeEnv(short_level).render() is None


def test_a_wave_larger_than_any_warband_has_an_agent_for_every_raider(tmp_path):
    env = SiegeEnv(saved(tmp_path, GLADE.replace("raiders: 8, repeat: 3", "raiders: 200, spread: 2")))
    assert {raid for step in at_random(env) for raid in step[0]} == {f"raid_{n}" for n in range(200)}


@pytest.mark.parametrize("style", [Style.RANDOM, Style.COUNTER])
def test_going_straight_ahead_is_the_rush_control(first_level, style):
    env, entered, finished = SiegeEnv(first_level, style.word), 0, []
    env.reset(seed=3)
    while env.agents:
        observations, rewards, ended, timed_out, infos = env.step(dict.fromkeys(env.agents, int(Move.AHEAD)))
        finished += [name for name in rewards if ended[name] or timed_out[name]]
        entered += sum(info["is_success"] for info in infos.values())
        assert all(rewards[name] == infos[name]["is_success"] for name in rewards if ended[name])
    rush = sparring_for("rush", env.level).play(style, 3).world.state
    assert all(env.observation_space(name).contains(seen) for name, seen in observations.items())
    assert entered == rush.intruders and (entered or style == Style.COUNTER)
    assert 0 < env._match.world.state.felled == rush.felled
    assert len(finished) == len(set(finished)) == rush.raids.sum()


def test_a_chosen_move_changes_what_the_raider_then_senses(first_level):
    def sensed(move):
        env = SiegeEnv(first_level)
        env.reset(seed=3)
        return [env.step(dict.fromkeys(env.agents, int(move)))[0].get("raid_0") for _ in range(40)]

    assert not all(map(np.array_equal, sensed(Move.AHEAD), sensed(Move.BEAR_LEFT)))


def test_the_library_makes_a_warband_of_each_kind_that_learns_to_get_in():
    env = SiegeEnv("meadow")
    minds, told = memas_core.minds_for(env), []
    assert (minds.agents, len(set(minds.design.attributes))) == (40, 2)
    memas_core.evaluate(minds, env, 4, callback=told.append)
    memas_core.train(minds, env, 10)
    memas_core.evaluate(minds, env, 4, callback=told.append)
    untrained, trained = np.nanmean(np.reshape([trial.successes for trial in told], (2, -1)), axis=1)
    assert trained > untrained + 0.05


def test_the_librarys_minds_can_hunt_an_escort():
    env = SiegeEnv("caravan")
    minds = memas_core.minds_for(env)
    assert np.isfinite(memas_core.train(minds, env, 1, most_steps=300)).any()
    assert minds.meme_counts.sum() > 0


def test_mistakes_are_named(first_level):
    with pytest.raises(GameError, match="no defender called"):
        SiegeEnv(first_level, "moat")
    env = SiegeEnv(first_level)
    with pytest.raises(RuntimeError, match="call reset"):
        env.step({})
    env.reset(seed=0)
    with pytest.raises(ValueError, match="raid_0 needs a move from 0 to 4, not 5"):
        env.step({"raid_0": 5})
