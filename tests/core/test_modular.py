"""Modular minds: how they learn, what they keep, and what they give each other."""

import copy
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from pydantic import ValidationError

from memas_core import MODULAR, TABULAR, Bounded, Category, Config, Minds, evaluate, minds_for, train
from memas_core.archive import read_arrays, read_header, write_archive

pytestmark = pytest.mark.usefixtures("short_surveys")

PLANE = [Bounded("x"), Bounded("y")]
LIVELY = MODULAR.but(
    modules=4, most_memes=12, kept_steps=64, attention_rate=0.2, imitation="two-way", refresh_trials=2
)


def riddles(minds, trials, answer, seed=0, agents=(0,), senses=2):
    """Episodes of one step, in which the right action earns 1."""
    chance = np.random.default_rng(seed)
    for _ in range(trials):
        for agent in agents:
            place = chance.random(senses)
            minds.learn(
                float(minds.act(place, agent=agent) == answer(place, agent)), None, ended=True, agent=agent
            )
        minds.end_trial()


def right_half(place, _agent=0):
    return int(place[0] > 0.5)


def accuracy(minds, answer, agent=0, senses=2):
    places = np.random.default_rng(99).random((200, senses))
    return np.mean([minds.best(place, agent=agent) == answer(place, agent) for place in places])


def test_a_table_learns_and_replays_as_the_equations_say():
    config = TABULAR.but(
        replays=0, trace=0.6, gap=0.3, spill=0.2, td_rate=0.3, first_td_rate=0.9, patience=5, discount=0.9,
        exploration=0.5,
    )  # fmt: skip
    minds, chance = Minds([Category("room", 4)], 3, config=config), np.random.default_rng(1)
    worths, lessons = np.zeros((4, 3)), np.zeros((4, 3))

    def teach(room, action, error, episodes):
        rate = max(0.3 / (1 + episodes / 5), 0.9 / (1 + 0.9 * lessons[room, action]))
        worths[room] += rate * error * np.where(np.arange(3) == action, 1, 0.2)

    for episode in range(12):
        room, lived, ends = 0, [], episode % 2 == 0
        for step in range(5):
            action, reward, following = minds.act([room]), chance.normal(), chance.integers(4)
            ended = ends and step == 4
            minds.learn(reward, [following], ended=ended)
            lived.append((room, action, reward, worths[room, action] == worths[room].max()))
            ahead = 0 if ended else worths[following].max()
            teach(room, action, reward + 0.9 * ahead - worths[room, action], episode)
            lessons[room, action] += 1
            room = following
        minds.end_trial()
        ahead = 0 if ends else worths[room].max()
        for room, action, reward, was_best in reversed(lived):
            target, lag = reward + 0.9 * ahead, worths[room].max() - worths[room, action]
            teach(room, action, target - 0.3 * lag - worths[room, action], episode + 1)
            ahead = 0.6 * was_best * target + (1 - 0.6 * was_best) * worths[room].max()
    assert np.array([minds.values([room]) for room in range(4)]) == pytest.approx(worths)


def test_senses_that_use_little_of_their_range_are_still_told_apart():
    minds = Minds([Bounded("x", 0, 25), Bounded("y", 0, 25)], 2)
    riddles(minds, 400, right_half)
    assert accuracy(minds, right_half) > 0.85


def test_why_gives_one_meme_and_the_verdict_of_all():
    minds = Minds(PLANE, ["left", "right"])
    assert minds.why([0.9, 0.5]) is None
    riddles(minds, 400, right_half)
    reason = minds.why([0.9, 0.5])
    assert (reason.then, reason.verdict.memes) == ("right", MODULAR.modules)
    assert reason.verdict.agreeing > MODULAR.modules / 2
    assert reason.verdict.worth == minds.values([0.9, 0.5])[1] == pytest.approx(1, abs=0.2)
    assert str(reason).startswith("when x is 0.")
    assert str(reason).count(". ") == 1
    assert minds.why([0.9, 0.5], possible=[1, 0]).then == "left"


def test_memes_that_no_longer_win_make_room_for_new_ones():
    minds = Minds([Category("door", 1000)], 1, config=TABULAR.but(most_memes=20))
    for door in range(200):
        for place, prize in (999, 7), (door, 3):
            minds.act([place])
            minds.learn(prize, None, ended=True)
        minds.end_trial()
        assert minds.meme_counts[0] < 20
    assert minds.values([999]) == pytest.approx([7], abs=0.01)
    assert minds.why([199]).lessons == 1
    assert minds.why([5]) is None


def test_memory_is_bounded_in_an_episode_that_never_ends():
    minds, chance = Minds(PLANE, 2, config=LIVELY), np.random.default_rng(0)
    minds.act([0, 0])
    for place in chance.random((2000, 2)):
        minds.learn_and_act(1.0, place)
    assert minds.meme_counts[0] <= 4 * 12
    assert copy.deepcopy(minds).values([0.5, 0.5]) == pytest.approx(minds.values([0.5, 0.5]))
    assert minds.values([0.5, 0.5]).min() > 50


@pytest.mark.parametrize("config", [MODULAR, LIVELY])
def test_saved_minds_go_on_as_the_original_does(tmp_path, config):
    env = gymnasium.make("CartPole-v1")
    minds = minds_for(env, 3, config=config)
    train(minds, env, 9)
    minds.save(tmp_path / "minds.npz")
    evaluate(minds, env, 1)
    loaded = Minds.load(tmp_path / "minds.npz")
    np.testing.assert_array_equal(train(loaded, env, 6), train(minds, env, 6))
    assert loaded.memes(2) == minds.memes(2)


def test_every_array_of_a_saved_file_is_checked(tmp_path):
    env, path = gymnasium.make("CartPole-v1"), tmp_path / "minds.npz"
    minds = minds_for(env, 2, config=LIVELY)
    train(minds, env, 3)
    minds.save(path)
    header, arrays = read_header(path), read_arrays(path)
    damages = [(name, array[None]) for name, array in arrays.items()]
    damages += [
        (name, np.full_like(array, np.nan)) for name, array in arrays.items() if array.dtype.kind == "f"
    ]
    damages += [(name, arrays[name] + 12) for name in ("winners", "action", "episode_rows", "kept_episodes")]
    damages += [("possible", ~arrays["possible"]), ("episodes", 0 * arrays["episodes"])]
    for name, damaged in damages:
        write_archive(path, header, arrays | {name: damaged})
        with pytest.raises(ValueError, match=name):
            Minds.load(path)


def test_agents_learn_from_the_episodes_of_their_own_kind_only():
    def answer(place, agent):
        return right_half(place) ^ (agent >= 2)

    minds = Minds(PLANE, 2, [[0], [0], [1], [1]], config=MODULAR.but(teaching="solo"))
    riddles(minds, 300, answer, agents=(0, 2))
    assert min(accuracy(minds, answer, idle) for idle in (1, 3)) > 0.85
    assert all(meme.imitated for meme in minds.memes(1))

    apart = Minds(PLANE, 2, 2, config=MODULAR.but(teaching="solo", shared_episodes=0))
    riddles(apart, 20, answer)
    assert apart.meme_counts[1] == 0


def test_studying_does_not_inflate_the_value_of_actions_that_were_never_taken():
    def hope(config):
        """Rewards are noise with a mean of 0, so no action is really worth anything."""
        minds, chance = Minds(PLANE, 4, 8, config=config), np.random.default_rng(0)
        for _ in range(8):
            for agent in range(minds.agents):
                minds.act(chance.random(2), agent=agent)
                for place in chance.random((100, 2)):
                    minds.learn_and_act(chance.normal(), place, agent=agent)
            minds.end_trial()
        return np.mean([minds.values(place).max() for place in chance.random((50, 2))])

    alone = hope(MODULAR.but(shared_episodes=0))
    assert 0 < hope(MODULAR) < 1.5 * alone < hope(MODULAR.but(trust=0))


@pytest.mark.parametrize(("teaching", "least", "most"), [("memas-c", 0.85, 1), ("solo", 0.3, 0.7)])
def test_a_student_who_doubts_asks_its_teacher(teaching, least, most):
    config = MODULAR.but(teaching=teaching, imitation="two-way", shared_episodes=0, variation_chance=0)
    minds = Minds(PLANE, 2, 2, config=config)
    riddles(minds, 400, right_half)
    places = np.random.default_rng(5).random((100, 2))
    assert least <= np.mean([minds.act(place, agent=1) == right_half(place) for place in places]) <= most


def test_attention_turns_from_noise_to_a_sense_that_memes_match_closely(tmp_path):
    minds, chance = Minds(PLANE, 1, config=MODULAR.but(attention_rate=0.2)), np.random.default_rng(0)
    for _ in range(30):
        switch = chance.integers(2)
        minds.act([switch, chance.random()])
        for _ in range(10):
            minds.learn_and_act(0, [switch, chance.random()])
        minds.end_trial([True])
    minds.save(tmp_path / "minds.npz")
    switch, noise = read_arrays(tmp_path / "minds.npz")["attention"][0]
    assert switch > 2 * noise
    assert switch + noise == pytest.approx(2)


@pytest.mark.parametrize(
    "change",
    [
        {"value_vigilance": 0.5},
        {"search": "greedy"},
        {"search": "exact", "attention_rate": 0.1},
        {"discount": 1},
    ],
)
def test_a_parameter_that_could_not_take_effect_is_refused(change):
    with pytest.raises(ValidationError, match=next(iter(change))):
        MODULAR.but(**change)


def test_the_docs_give_each_parameter_that_the_papers_mind_lacks_or_sets_otherwise():
    page = (Path(__file__).parents[2] / "docs/method.md").read_text(encoding="utf-8")
    plain, tabular = Config().model_dump(), TABULAR.model_dump()
    for name, value in MODULAR.model_dump().items():
        assert (
            plain.get(name) == value == tabular[name] or f"| `{name}` | {value} | {tabular[name]} |" in page
        )
