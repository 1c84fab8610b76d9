"""Which minds take the field. Difficulty is knowledge, never stats."""

from homeland_defense.content.level import Level
from homeland_defense.content.rules import Controller, Difficulty
from homeland_defense.outside.code import Code, is_code, loaded
from homeland_defense.sim.warband import Warband
from homeland_defense.storage import levels
from homeland_defense.storage.brain_index import find_brain
from homeland_defense.storage.brains import Brain, load_brain
from homeland_defense.training.course import blank_brain
from homeland_defense.training.evaluate import Sparring
from homeland_defense.training.train import train
from memas_core.config import Teaching

CONTROLLERS = {
    "rush": Controller.RUSH,
    "scripted": Controller.SCRIPTED,
    "untrained": Controller.MIND,
}  # of the controls, whose minds are blank


def at_difficulty(brain: Brain, difficulty: Difficulty) -> Brain:
    """Recruits are the warband as it was early in its training, which its seed brings back."""
    about = brain.about
    ground = levels.shipped(levels.TRAINING_GROUNDS[about.mode])
    if difficulty != Difficulty.RECRUITS or about.trials <= ground.rules.recruit_trials:
        return brain
    blank = Warband.blank(about.config, about.seed, ground, about.raiders)
    return brain.grown(train(blank, ground, ground.rules.recruit_trials, about.seed), curve=[], lately=[])


def fit_brain(name: str, level: Level) -> Brain:
    """Raises GameError if it cannot be read, or is for the other mode."""
    brain = load_brain(find_brain(name, level.mode))
    level.admit(brain.about.mode, name)
    return brain


def steered_by(name: str) -> Controller | Code:
    """What chooses the moves of the raiders of that name. Code must have been loaded by a command."""
    return loaded(name) if is_code(name) else CONTROLLERS.get(name.strip().lower(), Controller.MIND)


def brain_named(name: str, level: Level, difficulty: Difficulty = Difficulty.VETERANS) -> Brain:
    """A control and outside code have blank minds. Only `untrained` uses them, as MeMAS-E."""
    if is_code(name) or name.strip().lower() in CONTROLLERS:
        return blank_brain(Teaching.MEMAS_E, 0, level)
    return at_difficulty(fit_brain(name, level), difficulty)


def sparring_for(name: str, level: Level, difficulty: Difficulty = Difficulty.VETERANS) -> Sparring:
    warband = brain_named(name, level, difficulty).warband
    return Sparring(warband, level, steered_by(name), rehearsing=difficulty == Difficulty.WARLORDS)
