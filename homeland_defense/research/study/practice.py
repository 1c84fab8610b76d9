"""The practice round. Its raiders learn alone, so it shows neither opponent's way of choosing a teacher."""

from homeland_defense.play.lineup import Lineup
from homeland_defense.research.study.design import LEVELS, TUTORIALS
from homeland_defense.research.study.studies import studies_folder
from homeland_defense.storage import levels
from homeland_defense.storage.brain_index import SUFFIX
from homeland_defense.storage.brains import save_brain
from homeland_defense.training.course import Course, blank_brain
from memas_core.config import Teaching

SEED = 0  # everyone has the same practice


def practice_lineup(task: str) -> Lineup:
    """Trains the raiders afresh, which takes a moment."""
    ground = levels.shipped(LEVELS[task])
    course = Course(blank_brain(Teaching.SOLO, SEED, ground), ground, SEED)
    for _ in course.run(ground.rules.recruit_trials):
        pass
    path = studies_folder() / "brains" / f"practice-{task}{SUFFIX}"
    save_brain(course.brain(), path)
    return Lineup(levels.shipped(TUTORIALS[task]), Teaching.SOLO, str(path), seed=SEED, alias="Practice")
