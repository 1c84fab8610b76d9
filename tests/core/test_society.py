from pathlib import Path

import numpy as np
import pytest
from pydantic import ValidationError

from memas_core.config import PAPER, Config, Draw, Teaching
from memas_core.jit.records import copy_state
from memas_core.learner.memes import NONE
from memas_core.snapshot import fingerprint, restored, snapshot
from memas_core.society import Shape, new_society
from tests.core import naive, probes
from tests.core.worlds import BODIES, LIVELY, NEWCOMERS, SHAPE, blank, play_trial, played

MIRRORED = Shape(6, 8, (0, 1, 0), state_per_action=True)
KINDS_OF_STORE = [LIVELY, LIVELY.but(search="greedy", resonance="and"), LIVELY.but(learning_rate=0.5)]


@pytest.mark.parametrize("teaching", Teaching)
@pytest.mark.parametrize(
    ("shape", "changes"),
    [
        (SHAPE, {}),
        (MIRRORED, {"imitation_draw": Draw.EACH_TRIAL, "cluster_radius": 0.2}),
        (SHAPE, {"search": "greedy", "update": "bounded", "likeness_weight": 0.3, "fitness_weight": 2}),
    ],
)
def test_a_society_acts_learns_and_chooses_teachers_as_its_twin_does(teaching, shape, changes):
    config = LIVELY.but(teaching=teaching, **changes)
    society = blank(config, shape, seed=int(teaching))
    twin = naive.Society(config, shape, BODIES, NEWCOMERS, society.stream)
    for _ in range(14):
        society = play_trial(society, shape, twin)
        teachers = [twin.agents.index(me.teacher) if me.teacher else NONE for me in twin.agents]
        assert society.agents["teacher"].tolist() == teachers
        assert society.agents["imitation_chance"] == pytest.approx(
            [me.imitation_chance for me in twin.agents]
        )
        assert (society.tally.k1, society.tally.k2) == pytest.approx((twin.k1, twin.k2))
    assert (society.tally.imitated_steps > 0) == (teaching != Teaching.SOLO)
    values = [meme.value for agent in twin.agents for bank in agent.banks for meme in bank.memes]
    assert snapshot(society)["value"] == pytest.approx(values)


def teachers_of(attributes, fitness, teaching, newcomers=False):
    config = Config(
        teaching=teaching, refresh_trials=1, likeness_weight=1, fitness_weight=1, cluster_radius=0.35
    )
    society = new_society(config, SHAPE, attributes, 0, newcomers)
    society.agents["fitness"] = fitness
    probes.end_trial(society)
    return society.agents["teacher"].tolist()


def test_memas_c_follows_the_fittest_and_memas_e_the_fit_and_alike():
    bodies, fitness = [[0], [0], [1], [1]], [2, 6, 4, 10]
    assert teachers_of(bodies, fitness, "memas-c") == [3, 3, 3, NONE]
    assert teachers_of(bodies, fitness, "memas-e") == [1, NONE, 3, NONE]
    assert teachers_of(bodies, fitness, "memas-e", [False, True, False, False]) == [1, 3, 3, NONE]


def test_a_large_society_still_finds_the_best_of_a_weak_kind():
    bodies, fitness = [[0]] * 100 + [[1]] * 100, np.arange(1, 201) + 200
    assert teachers_of(bodies, fitness, "memas-e") == [99] * 99 + [NONE] + [199] * 99 + [NONE]


@pytest.mark.parametrize("config", KINDS_OF_STORE)
def test_spare_room_changes_neither_result_nor_fingerprint(config):
    tight, roomy = played(blank(config), 10), played(blank(config), 10, spare=3000)
    assert len(roomy.memes.notes) > len(tight.memes.notes)
    assert fingerprint(tight) == fingerprint(roomy) != fingerprint(played(blank(config, seed=1), 10))


@pytest.mark.parametrize("config", KINDS_OF_STORE)
def test_a_restored_society_and_a_copy_go_on_as_the_original_does(config):
    original = played(blank(config), 15)
    others = restored(blank(config, seed=9), snapshot(original)), copy_state(original)
    expected = fingerprint(played(original, 8))
    assert [fingerprint(played(other, 8)) for other in others] == [expected] * 2


def test_a_snapshot_of_some_agents_forgets_teachers_who_are_left_out():
    society = played(blank(), 4)
    society.agents["teacher"] = [1, 5, 0, 0, 0, 0]
    whole, part = snapshot(society), snapshot(society, 2)
    assert part["teacher"].tolist() == [1, NONE]
    assert np.array_equal(part["weights"], whole["weights"][: whole["bank_sizes"][:2].sum()])


@pytest.fixture(scope="module")
def saved():
    return snapshot(played(blank(KINDS_OF_STORE[1]), 15))


def test_every_array_of_a_snapshot_is_checked(saved):
    for name, array in saved.items():
        damages = [array[None], array.astype(np.complex64)]
        if array.dtype.kind in "if":
            damages.append(np.full_like(array, -2))
        if array.dtype.kind == "f":
            damages += [np.full_like(array, np.nan), np.full_like(array, np.inf)]
        for damaged in damages:
            with pytest.raises(ValueError, match=name):
                restored(blank(KINDS_OF_STORE[1]), {**saved, name: damaged})
        with pytest.raises(ValueError, match=f"has no {name}"):
            restored(blank(KINDS_OF_STORE[1]), {other: saved[other] for other in saved.keys() - {name}})


@pytest.mark.parametrize(
    ("name", "damage"),
    [
        ("weights", lambda a: a + 9),
        ("sample", lambda a: a + 9),
        ("teacher", lambda a: a * 0 + 6),
        ("bank_sizes", lambda a: a + 1),
        ("value", lambda a: a + 1),
        ("class_path", lambda a: a + 2),
        ("class_path", lambda a: a * 0 - 1),
        ("class_path", lambda a: np.where(np.arange(len(a))[:, None] == 3, -1, a)),
        ("sample_masks", np.zeros_like),
    ],
)
def test_a_snapshot_that_contradicts_itself_is_refused(saved, name, damage):
    with pytest.raises(ValueError, match=name.removesuffix("_masks")):
        restored(blank(KINDS_OF_STORE[1]), {**saved, name: damage(saved[name])})


def test_acting_with_no_possible_action_raises():
    with pytest.raises(ValueError, match="no action is possible"):
        probes.act(blank(), 0, probes.coded([[1, 2, 3]], 8), np.zeros(3, bool))


@pytest.mark.parametrize(
    "bad",
    [{"discount": 1}, {"learning_rate": 0}, {"td_rate": float("nan")}, {"search": "fast"}, {"vigilance": 1}],
)
def test_a_bad_configuration_names_its_field(bad):
    with pytest.raises(ValidationError, match=next(iter(bad))):
        Config().but(**bad)


def test_a_configuration_survives_json_and_packing():
    assert Config.model_validate_json(PAPER.model_dump_json()) == PAPER
    assert all(getattr(PAPER.packed(), name) == value for name, value in PAPER)


def test_the_docs_give_each_parameter_its_default_and_its_published_value():
    page = (Path(__file__).parents[2] / "docs/method.md").read_text(encoding="utf-8")
    published = PAPER.model_dump()
    for name, default in Config().model_dump().items():
        assert f"| `{name}` | {default} | {published[name]} |" in page
