import random
from collections import Counter

import numpy as np
import pytest
from pettingzoo.test import parallel_api_test, parallel_seed_test

from memas_core.minefield.environment import MinefieldEnv
from memas_core.minefield.field import HEAVY, LIGHT, MOVE_COUNT, new_field
from memas_core.minefield.senses import LEVELS
from memas_core.minefield.task import ONE_TANK, SIX_TANKS, THREE_KINDS, TWO_KINDS, Task
from memas_core.minefield.trials import draw_states
from tests.minefield.twin import Tank, Twin

CROWDED = Task(size=9, steps=12, heavy_mines=3, light_mines=4, thin=3, thick=3, third=2)
TASKS = {
    "one tank": ONE_TANK,
    "three kinds": THREE_KINDS,
    "crowded": CROWDED,
    "no collisions": CROWDED.but(collisions=False),
    "published reward": CROWDED.but(reward="paper"),
    "long reaches": CROWDED.but(size=12, heavy_reach=2, light_reach=1),
    "all corners": Task(size=3, steps=9, heavy_mines=0),
}


def twin_of(task, field):
    grid = field.cells.reshape(task.size + 2, -1)[1:-1, 1:-1]
    heavy, light = ({(x, y) for y, x in np.argwhere(grid & mine).tolist()} for mine in (HEAVY, LIGHT))
    tanks = [
        Tank(armour.word, (int(tank.x), int(tank.y)), int(tank.heading), int(tank.steps))
        for armour, tank in zip(task.armours, field.tanks, strict=True)
    ]
    return Twin(task, heavy, light, (int(field.terms.target_x), int(field.terms.target_y)), tanks)


def drive_beside_the_twin(task, trials):
    env, chance, fates = MinefieldEnv(task), random.Random(1), Counter()
    for seed in range(trials):
        observations, infos = env.reset(seed=seed)
        twin = twin_of(task, env._field)
        tanks = dict(zip(env.possible_agents, twin.tanks, strict=True))
        while env.agents:
            for name in env.agents:
                assert (observations[name].tolist(), infos[name]["action_mask"].tolist()) == twin.senses(
                    tanks[name]
                )
            moves = {name: chance.randrange(MOVE_COUNT) for name in env.agents}
            observations, rewards, ended, timed_out, infos = env.step(moves)
            for name, move in moves.items():
                if tanks[name].fate == "driving":
                    twin.drive(tanks[name], move)
            for name in moves:
                fate = tanks[name].fate
                assert (infos[name]["fate"], rewards[name]) == (fate, pytest.approx(tanks[name].reward))
                assert (ended[name], timed_out[name]) == (
                    fate in ("arrived", "mined", "collided"),
                    fate == "timed-out",
                )
        fates.update(tank.fate for tank in twin.tanks)
    return fates


@pytest.mark.parametrize("name", TASKS)
def test_the_compiled_rules_match_the_naive_twin(name):
    fates = drive_beside_the_twin(TASKS[name], 10 if name == "three kinds" else 60)
    assert "driving" not in fates
    if name == "crowded":
        assert fates.keys() == {"arrived", "mined", "collided", "timed-out"}
    if name == "no collisions":
        assert "collided" not in fates


@pytest.mark.parametrize("mirror", [False, True])
def test_minds_sense_what_the_twin_does_with_its_complement(mirror):
    task = CROWDED.but(mirror=mirror)
    field, tanks = new_field(task, 3), len(task.armours)
    states, possible = (
        np.empty((tanks, *field.senses.shape), np.uint8),
        np.empty((tanks, MOVE_COUNT), np.bool_),
    )
    for _ in range(40):
        draw_states(field, states, possible)
        twin = twin_of(task, field)
        for tank, [state], mask in zip(twin.tanks, states / LEVELS, possible, strict=True):
            senses, moves = twin.senses(tank, mirror)
            assert (state.tolist(), mask.tolist()) == ([*senses, *(1 - sense for sense in senses)], moves)


def test_a_layout_has_all_of_its_mines_and_starts_everyone_apart_and_safe():
    env, targets = MinefieldEnv(CROWDED), set()
    for seed in range(600):
        env.reset(seed=seed)
        twin = twin_of(CROWDED, env._field)
        places = {twin.target, *(tank.place for tank in twin.tanks)}
        assert (len(twin.heavy), len(twin.light), len(places | twin.heavy | twin.light)) == (
            3,
            4,
            3 + 4 + 8 + 1,
        )
        assert not any(map(twin.in_blast, places))
        targets.add(twin.target)
    assert len(targets) == CROWDED.size**2


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"thin": 0}, "at least one tank"),
        ({"heavy_mines": 255}, "257 cells"),
        ({"steps": 0}, "steps"),
        ({"mines": 3}, "mines"),
    ],
)
def test_an_impossible_task_is_refused(changes, cause):
    with pytest.raises(ValueError, match=cause):
        Task(**changes)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("task", [ONE_TANK, SIX_TANKS, THREE_KINDS], ids=["one", "six", "three kinds"])
def test_pettingzoo_accepts_the_environment(task):
    parallel_api_test(MinefieldEnv(task), num_cycles=200)
    parallel_seed_test(lambda: MinefieldEnv(task))


def test_the_picture_shows_every_mine_and_tank():
    env = MinefieldEnv(TWO_KINDS, render_mode="ansi")
    env.reset(seed=1)
    marks = Counter(env.render())
    assert (marks["X"], marks["x"], marks["*"], sum(marks[arrow] for arrow in "↑↗→↘↓↙←↖")) == (20, 20, 1, 10)


@pytest.mark.parametrize("move", [5, -1, 1.5, None, "ahead"])
def test_a_bad_move_is_refused_and_changes_nothing(move):
    env = MinefieldEnv(render_mode="ansi")
    env.reset(seed=1)
    before = env.render()
    with pytest.raises(ValueError, match="thin_5 needs a move from 0 to 4"):
        env.step(dict.fromkeys(env.agents, 2) | {"thin_5": move})
    assert env.render() == before
