"""What the menus hand to other processes. Kernels are imported late, since the menus import this module."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from homeland_defense.content.level import Level
from homeland_defense.content.rules import Difficulty, Mode
from memas_core.config import Teaching

CurvePoint = tuple[int, dict[str, float]]  # trials, and the success of each kind


@dataclass(frozen=True)
class TrainingRequest:
    opponent: Teaching
    level: Level
    trials: int
    seed: int
    brain: Path | None = None  # to train further; it stays as it is
    own_matches: bool = False  # against the player's recorded matches of this mode, on their own levels


class RollEntry(NamedTuple):
    name: str
    kind: str
    success: float
    memes: int
    teacher: str | None


def call_roll(path: Path) -> Iterator[list[RollEntry]]:
    from homeland_defense.storage.brains import load_brain

    roll = load_brain(path).warband.roll()
    yield [RollEntry(r.name, r.kind, r.wins / max(r.raids, 1), r.memes, r.teacher) for r in roll]


def compile_each_mode() -> Iterator[Mode]:
    """The siege first, since most matches are sieges. Yields each mode once it can be played."""
    from homeland_defense.play.matches import warm_up

    for mode in Mode:
        warm_up(mode)
        yield mode
        warm_up(
            mode, Difficulty.RECRUITS
        )  # who are trained on the spot, so they alone need the scripted defenders


def train_brain(request: TrainingRequest) -> Iterator[CurvePoint | str]:
    """Yields the learning curve, then the name under which the new brain is saved."""
    from homeland_defense.storage.brains import load_brain, save_new_brain
    from homeland_defense.training.course import Course, blank_brain
    from homeland_defense.training.recorded import own_recordings

    mode = request.level.mode
    pupil = (
        load_brain(request.brain)
        if request.brain
        else blank_brain(request.opponent, request.seed, request.level)
    )
    recordings = own_recordings(mode.word) if request.own_matches else []
    course = Course(pupil, request.level, request.seed, recordings=recordings)
    for point in course.run(request.trials):
        yield point[:]  # a plain tuple, which the window can unpickle without importing a kernel
    yield save_new_brain(course.brain()).stem
