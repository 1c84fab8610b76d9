"""From what an organiser asks for to a study's fixed design."""

import math
from pathlib import Path

from homeland_defense.content.level import Level
from homeland_defense.content.rules import Difficulty, Mode
from homeland_defense.content.waves import MOST_WAVES, Wave
from homeland_defense.errors import GameError
from homeland_defense.failures import trying_to
from homeland_defense.play.lineup import opponent_of, opponent_title
from homeland_defense.research.study.participants import participants_of
from homeland_defense.research.study.studies import (
    Design,
    KeptBrain,
    Study,
    find_study,
    keep_brain,
    store_study,
    study_name,
)
from homeland_defense.research.study.study_file import StudyFile, read_study_file
from homeland_defense.storage import levels
from homeland_defense.storage.brain_index import SHIPPED, find_brain, read_about
from homeland_defense.storage.folders import OWN
from homeland_defense.storage.ratings import CONTENDERS, Contender, Task
from memas_core.archive import read_arrays
from memas_core.config import Teaching

LEVELS = {mode.word: name for mode, name in levels.DEFAULTS.items()}
TUTORIALS = {"siege": levels.CAMPAIGN[0], "escort": levels.ESCORTS[0]}


def open_study(name: str, file: Path | None = None, task: Task | None = None) -> Study:
    """The study of that name, which is set up if it is new, or if a file or a task is given."""
    known = find_study(study_name(name))
    if known and file is None and task in (None, known.design.task):
        return known
    asked = read_study_file(file) if file else StudyFile()
    if task and asked.task not in (None, task):
        raise GameError(f"The study file {file} is for the {asked.task} task, not the {task} task.")
    with trying_to(f"set up the study {name!r}"):
        asked = StudyFile.model_validate(asked.model_dump(exclude_unset=True) | {"task": task or asked.task})
        design = design_of(asked, file.parent if file else None)
        if known and participants_of(known.name):
            design = _as_first_set_up(known.design, design, asked.minutes)
        return store_study(name, design)


def _as_first_set_up(stored: Design, design: Design, minutes: float | None) -> Design:
    """A new release may change the shipped levels, brains and rules. The same file still asks for the old ones."""
    level, brains = design.level, dict(design.brains)
    if level and stored.level and level.name == stored.level.name and level.name in levels.SHIPPED:
        # Every shipped level has a brief, which `lasting` takes away.
        is_whole = bool(stored.level.brief)
        if is_whole if minutes is None else math.isclose(stored.level.seconds, level.seconds):
            level = stored.level
    elif level and stored.level and stored.level.version == 1:  # such a level could not choose its rules
        level = level.model_copy(update={key: value for key, value in stored.level if key == "rules"})
    for opponent, brain in stored.brains.items():
        if brain.name in SHIPPED and opponent in brains and brains[opponent].name == brain.name:
            brains[opponent] = brain
    return design.model_copy(update={"level": level, "brains": brains})


def design_of(asked: StudyFile, folder: Path | None) -> Design:
    """`folder` is the study file's, beside which its other files are looked for."""
    if asked.task == "observer":
        return Design(task="observer", seed=asked.seed)
    level = levels.find_level(_beside(folder, asked.level) if asked.level else LEVELS[asked.task or "siege"])
    task: Task = "escort" if level.mode == Mode.ESCORT else "siege"
    if asked.task not in (None, task):
        raise GameError(f"{level.name} is a level for the {task} task, not the {asked.task} task.")
    if asked.minutes:
        level = lasting(level, 60 * asked.minutes)
    elif level.endless:
        raise GameError(f"{level.name} has no end, so the study needs `minutes`.")
    names = zip(CONTENDERS, (asked.brains.memas_e, asked.brains.memas_c), strict=True)
    return Design(
        task=task,
        seed=asked.seed,
        level=level.model_copy(update={"tutorial": False}),
        difficulty=Difficulty.named(asked.difficulty),
        brains={opponent: _kept(opponent, _beside(folder, name), level) for opponent, name in names},
    )


def lasting(level: Level, seconds: float) -> Level:
    """With the waves that fit, the last repeated if need be, and a limit that is the same share of its raids.

    The last wave gets no less time than the level gives its own: an escort's last party needs it to get home.
    """
    planned = [wave.model_copy(update={"growth": 0.0}) for _, wave in level.schedule]
    waves, left, closing = list[Wave](), seconds - level.first_wave, planned[-1].gap
    while left >= closing and len(waves) < MOST_WAVES:
        waves.append(planned[min(len(waves), len(planned) - 1)])
        left -= waves[-1].gap
    if not waves:
        shortest = math.ceil((level.first_wave + closing) / 6) / 10
        raise GameError(f"A match on {level.name} needs at least {shortest:g} minutes, for one wave.")
    waves[-1] = waves[-1].model_copy(update={"gap": min(600.0, waves[-1].gap + left)})
    stake = sum(wave.villagers or wave.raiders for wave in waves) / (level.villagers or level.raids)
    intruders = level.intruders if level.endless else max(1, round(level.intruders * stake))
    # The brief may speak of the old length.
    changes = {"waves": waves, "intruders": intruders, "endless": False, "brief": ""}
    return Level.model_validate(level.model_dump() | changes)


def describe(design: Design) -> dict[str, str]:
    facts: dict[str, str] = {"task": design.task}
    if design.level:
        facts |= {
            "level": f"{design.level.name}: {design.level.summary}",
            "difficulty": design.difficulty.word,
        }
    for opponent, brain in design.brains.items():
        facts[opponent_title(opponent)] = f"{brain.name}, {brain.trials:,} trials"
    return facts | {"seed": "one for each participant" if design.seed is None else str(design.seed)}


def _beside(folder: Path | None, name: str) -> str:
    """A bare word is a name. Anything else is a file, and must be a plain one: reading a pipe never ends."""
    path = (folder or Path()) / name.replace("\\", "/")
    if not path.suffix and (name.lower().startswith(OWN) or not {"/", "\\"} & set(name)):
        return name
    if not path.is_file():
        raise GameError(f"The study file names {name}, but there is no file {path}.")
    return str(path)


def _kept(opponent: Contender, name: str, level: Level) -> KeptBrain:
    path = find_brain(name, level.mode)
    opponent_of(str(path), Teaching.named(opponent))
    about = read_about(path)
    level.admit(about.mode, name)
    with trying_to(f"read the brain {path}"):
        read_arrays(path)  # damage is the organiser's to hear of, not the first participant's
    return keep_brain(path, about.trials)
