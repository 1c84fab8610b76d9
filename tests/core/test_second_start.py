"""Compiled code is kept on disk: a process that follows another compiles nothing."""

import subprocess
import sys

WORK = """
import numba
from numba.core import event

with event.install_recorder("numba:compile") as compiled:
    from homeland_defense.content.rules import Difficulty
    from homeland_defense.storage import levels
    from homeland_defense.play import matches
    from homeland_defense.play.lineup import Lineup
    from memas_core import Bounded, Config, Minds
    from memas_core.minefield.task import SIX_TANKS
    from memas_core.minefield.team import Team

    matches.warm_up(difficulty=Difficulty.RECRUITS)
    for name in levels.TRAINING_GROUNDS.values():
        matches.start_match(Lineup(levels.shipped(name), difficulty=Difficulty.WARLORDS)).advance(400)
    Team(SIX_TANKS, Config(), seed=1).train(20)
    minds = Minds([Bounded("place")], 2)
    minds.learn(minds.act([0.5]), [0.5])
    minds.end_trial()

    @numba.njit
    def uncached():
        pass

    uncached()

print(*sorted({started.data["dispatcher"].__name__ for _, started in compiled.buffer}))
"""


def compiled_by_a_new_process():
    return subprocess.check_output([sys.executable, "-c", WORK], text=True).split()


def test_a_second_process_compiles_only_the_function_that_has_no_cache():
    compiled_by_a_new_process()
    assert compiled_by_a_new_process() == ["uncached"]
