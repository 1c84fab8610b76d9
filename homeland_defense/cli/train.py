import os
import shlex
import signal
import subprocess
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from homeland_defense.cli.options import DEFENDERS, LEVEL, SEED, Json
from homeland_defense.errors import GameError
from homeland_defense.training import TRIALS

if TYPE_CHECKING:
    from homeland_defense.training.course import Course

REPORTS = 10  # lines of progress in a run


def train(
    opponent: Annotated[
        Literal["memas-e", "memas-c", "solo", "advice", "memas-e-2013", "elite-2013"] | None,
        typer.Option(case_sensitive=False, help="How raiders choose a teacher. Needed unless you resume."),
    ] = None,
    level: Annotated[str | None, LEVEL] = None,
    defender: Annotated[
        str | None,
        typer.Option(
            metavar="NAME|FILE.py:NAME", help=f"{DEFENDERS}, or your own code. [default: all, in turn]"
        ),
    ] = None,
    replays: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="Train against the play recorded in a folder (only on --level, if given)."
        ),
    ] = None,
    trials: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=10**7,
            metavar="N",
            help=f"Matches. [default: {TRIALS}, or the rest of an interrupted run]",
        ),
    ] = None,
    seed: Annotated[int | None, SEED] = None,
    raiders: Annotated[
        int | None,
        typer.Option(
            min=2,
            max=10_000,
            metavar="N",
            help="The warband's size. [default: 20 of each kind; 10 for escorts]",
        ),
    ] = None,
    preset: Annotated[
        Literal["default", "paper"] | None,
        typer.Option(
            case_sensitive=False, help="The minds' parameters: tuned for the mode, or as published."
        ),
    ] = None,
    config: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Parameters that replace the preset's, as lines of `name: value`."),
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
    """Train a warband with no display, and save it as a brain. Ctrl-C saves what it has learned so far."""
    from homeland_defense.cli.output import INTERRUPTED, print_json, say
    from homeland_defense.outside.code import is_code
    from homeland_defense.storage import brain_index

    if resume is None and opponent is None:
        raise GameError("Say which opponent to train with --opponent, or which brain with --resume.")
    if resume is not None and raiders is not None:
        raise GameError("A resumed warband keeps its size, so --raiders cannot go with --resume.")
    if resume is not None and (preset or config):
        raise GameError("A resumed warband keeps its parameters, so --resume takes no --preset or --config.")
    if replays is not None and defender is not None:
        raise GameError("Replays take the defender's place, so --defender cannot go with --replays.")
    if out is None:
        brain_index.check_folder(brain_index.own_folder())
    else:
        brain_index.check_destination(out, force)

    course = _course(opponent, level, defender, replays, seed, raiders, preset, config, resume)

    from homeland_defense.storage.brains import save_brain, save_new_brain

    with _deferred_interrupt() as interrupted:
        _run(course, trials or course.start.about.trials_owed or TRIALS, interrupted)
        brain = course.brain()
        # Another run may have taken the name since it was checked.
        if out is None or (out.exists() and not force):
            path = save_new_brain(brain)
        else:
            save_brain(brain, path := out)

    about, name = brain.about, _quoted(_as_file(path) if path == out else path.stem)
    if json:
        result = {"trials": about.trials, "agent_steps": course.agent_steps, "seconds": course.seconds}
        print_json(result | {"memes": about.memes, "path": str(path)})
    else:
        done = about.trials - course.start.about.trials
        say(
            f"{done} trials, {course.agent_steps:,} agent-steps in {course.seconds:.2f} s; {about.memes:,} memes."
        )
        say(f"Saved {path}")
    where = f" --level {_quoted(level)}" if level else ""
    if about.trials_owed:
        where += f" --defender {_quoted(about.defender)}" if is_code(about.defender) else ""
        where += f" --replays {_quoted(str(replays))}" if replays else ""
        say(
            f"Stopped {about.trials_owed} trials short. Go on: homeland-defense train --resume {name}{where}",
            True,
        )
        raise typer.Exit(INTERRUPTED)
    if not json:
        say(f"Play it: homeland-defense --brain {name}{where}")


def _as_file(path: Path) -> str:
    """A bare word would be taken for the name of a brain."""
    return f"./{path}" if str(path) == path.stem else str(path)


def _quoted(argument: str) -> str:
    return subprocess.list2cmdline([argument]) if os.name == "nt" else shlex.quote(argument)


def _course(
    opponent: str | None,
    level: str | None,
    defender: str | None,
    replays: Path | None,
    seed: int | None,
    raiders: int | None,
    preset: str | None,
    config: Path | None,
    resume: str | None,
) -> "Course":
    from homeland_defense.outside.code import is_code
    from homeland_defense.play.lineup import opponent_of
    from homeland_defense.storage import brain_index, levels
    from homeland_defense.storage.parameters import read_parameters
    from memas_core.config import PAPER, Teaching

    changes = read_parameters(config) if config else {}
    if "teaching" in changes and changes["teaching"].word != opponent:
        raise GameError(f"{config} has `teaching: {changes['teaching'].word}`, but --opponent is {opponent}.")
    before = None
    if resume is not None:
        opponent_of(resume, None if opponent is None else Teaching.named(opponent))
        before = brain_index.read_about(brain_index.find_brain(resume))
    if level is None and before and before.level and not replays:
        try:
            where = levels.find_named(before.level)
        except GameError:
            raise GameError(f"{resume} was trained on {before.level}. Give that file with --level.") from None
        if before.level_mark not in ("", levels.mark_of(where)):
            raise GameError(
                f"{resume} was trained on another level called {before.level}, or on this one before an edit. "
                "Say where to go on with --level."
            )
    else:
        where = levels.find_level(levels.PROVING_GROUND if level is None else level)

    from homeland_defense.sim.parameters import usual_config
    from homeland_defense.training.course import RECORDED, Course, blank_brain
    from homeland_defense.training.opponents import fit_brain
    from homeland_defense.training.recorded import recordings_in

    recordings = recordings_in(replays, where if level else None) if replays else []
    where = recordings[0].level if recordings else where
    if resume is None:
        parameters = (PAPER if preset == "paper" else usual_config(where)).but(**changes)
        start = blank_brain(Teaching.named(opponent), seed or 0, where, raiders, parameters)
    else:
        start = fit_brain(resume, where)
    named = defender if is_code(defender) else (defender or "").strip().lower()
    defender = named or (RECORDED if recordings else start.about.defender)
    if not named and is_code(defender):  # a brain's file may never cause code to run
        raise GameError(f"{resume} was trained against code. Name it with --defender {defender}")
    if defender == RECORDED and not replays:
        raise GameError(
            f"{resume} was trained on replays. Give their folder with --replays, or a --defender."
        )
    return Course(start, where, start.about.seed if seed is None else seed, defender, recordings)


def _run(course: "Course", trials: int, stopped: Callable[[], bool]) -> None:
    from homeland_defense.cli.output import progress_bar

    with progress_bar() as bar:
        task, reported = bar.add_task("", total=trials), 0
        for point in course.run(trials, stopped):
            done = point.trials - course.start.about.trials
            line = ", ".join(f"{kind} {share:.0%}" for kind, share in point.success.items())
            bar.update(task, completed=done, description=line)
            if done * REPORTS // trials > reported:
                reported = done * REPORTS // trials
                bar.console.print(f"trial {point.trials}: success of {line}")


@contextmanager
def _deferred_interrupt() -> Iterator[Callable[[], bool]]:
    """Ctrl-C only raises a flag, so it can cut neither a trial nor the saving in half."""
    pressed = threading.Event()
    before = signal.signal(signal.SIGINT, lambda *_: pressed.set())
    try:
        yield pressed.is_set
    finally:
        signal.signal(signal.SIGINT, before)
