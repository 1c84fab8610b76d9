from pathlib import Path
from typing import Annotated, Literal

import typer

from homeland_defense.cli.options import LEVEL, SEED, Json, StyleWord
from homeland_defense.errors import GameError

REPORTS = 10  # lines of progress in a run


def train(
    opponent: Annotated[
        Literal["memas-e", "memas-c", "solo"] | None,
        typer.Option(case_sensitive=False, help="How raiders choose a teacher. Needed unless you resume."),
    ] = None,
    level: Annotated[str | None, LEVEL] = None,
    defender: Annotated[
        Literal["all", StyleWord] | None, typer.Option(case_sensitive=False, help="[default: all, in turn]")
    ] = None,
    trials: Annotated[int, typer.Option(min=1, max=10**7, metavar="N", help="Raids by each raider.")] = 300,
    seed: Annotated[int | None, SEED] = None,
    raiders: Annotated[
        int | None, typer.Option(min=2, max=10_000, metavar="N", help="The warband's size. [default: 40]")
    ] = None,
    resume: Annotated[
        str | None,
        typer.Option(
            metavar="BRAIN", help="Go on from a brain: by default with its level, defender and seed."
        ),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="[default: a new name in your data folder]")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Let --out replace a file.")] = False,
    json: Json = False,
) -> None:
    """Train a warband with no display, and save it as a brain."""
    from homeland_defense.cli.output import print_json, progress_bar, say
    from homeland_defense.storage import barracks, levels

    if resume is None and opponent is None:
        raise GameError("Say which opponent to train with --opponent, or which brain with --resume.")
    if resume is not None and raiders is not None:
        raise GameError("A resumed warband keeps its size, so --raiders cannot go with --resume.")
    if out is not None:
        barracks.check_destination(out, force)
    before = None if resume is None else barracks.read_about(barracks.find_brain(resume))
    where = levels.find_level(level if level is not None else before.level if before else levels.DEFAULT)

    from homeland_defense.storage.brains import load_brain, save_brain
    from homeland_defense.training.course import Course, blank_brain
    from homeland_defense.training.lineup import opponent_of
    from memas_core.config import Teaching

    wanted = None if opponent is None else Teaching.named(opponent)
    if resume is None:
        start = blank_brain(Teaching.named(opponent), seed or 0, raiders)
    else:
        opponent_of(resume, wanted)
        start = load_brain(barracks.find_brain(resume))

    with progress_bar() as bar:
        task = bar.add_task("compiling, which only the first run needs", total=trials)
        course = Course(
            start, where, start.about.seed if seed is None else seed, defender or start.about.defender
        )
        reported = 0
        for point in course.run(trials):
            done, line = (
                point.trials - start.about.trials,
                f"cavalry {point.cavalry:.0%}, infantry {point.infantry:.0%}",
            )
            bar.update(task, completed=done, description=line)
            if done * REPORTS // trials > reported:
                reported = done * REPORTS // trials
                bar.console.print(f"trial {point.trials}: {line} got in")

    brain = course.brain()
    path = out or barracks.path_for_new(barracks.unused_name(brain.about.opponent.word))
    save_brain(brain, path)
    if json:
        about = brain.about
        print_json(
            {
                "trials": about.trials,
                "agent_steps": course.agent_steps,
                "seconds": course.seconds,
                "memes": about.memes,
                "path": str(path),
            }
        )
    else:
        say(
            f"{trials} trials, {course.agent_steps:,} agent-steps in {course.seconds:.2f} s; "
            f"{brain.about.memes:,} memes."
        )
        say(f"Saved {path}\nPlay it: homeland-defense --brain {path if out else path.stem}")
