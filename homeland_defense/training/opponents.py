"""Which minds take the field. Difficulty is knowledge, never stats."""

from homeland_defense.content.level import Level
from homeland_defense.content.rules import RECRUIT_TRIALS, Difficulty
from homeland_defense.sim.warband import Warband
from homeland_defense.storage import levels
from homeland_defense.storage.brain_index import CONTROLS, find_brain
from homeland_defense.storage.brains import Brain, load_brain
from homeland_defense.training.evaluate import Sparring
from homeland_defense.training.session import blank_brain
from homeland_defense.training.train import train
from memas_core.config import Teaching


def at_difficulty(brain: Brain, difficulty: Difficulty) -> Brain:
    """Recruits are the warband as it was early in its training, which its seed brings back."""
    about = brain.about
    if difficulty != Difficulty.RECRUITS or about.trials <= RECRUIT_TRIALS:
        return brain
    blank = Warband.blank(about.config, about.seed, about.raiders, about.mode)
    ground = levels.shipped(levels.TRAINING_GROUNDS[about.mode])
    return brain.grown(train(blank, ground, RECRUIT_TRIALS, about.seed), curve=[], lately=[])


def fit_brain(name: str, level: Level) -> Brain:
    """Raises GameError if it cannot be read, or is for the other mode."""
    brain = load_brain(find_brain(name, level.mode))
    level.admit(brain.about.mode, name)
    return brain


def sparring_for(name: str, level: Level, difficulty: Difficulty = Difficulty.VETERANS) -> Sparring:
    """A brain, or a control: `rush` runs straight in, and `untrained` is MeMAS-E with blank minds."""
    control = name.strip().lower()
    blank = control in CONTROLS
    brain = blank_brain(Teaching.MEMAS_E, 0, mode=level.mode) if blank else fit_brain(name, level)
    warband, rehearsing = at_difficulty(brain, difficulty).warband, difficulty == Difficulty.WARLORDS
    return Sparring(warband, level, rushing=control == "rush", rehearsing=rehearsing)
