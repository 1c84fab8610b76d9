"""Recording a match as it is played, and taking it up again."""

import time
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np

from homeland_defense.content.rules import Controller, Difficulty, ticks
from homeland_defense.defenders.styles import Style
from homeland_defense.errors import GameError
from homeland_defense.failures import trying_to
from homeland_defense.match.match import Match, Moment
from homeland_defense.outside.code import Code, loaded
from homeland_defense.outside.raiders import steering
from homeland_defense.play.lineup import MYSTERY, Lineup
from homeland_defense.play.matches import result_of
from homeland_defense.replay import checkpoints, replays
from homeland_defense.replay.checkpoints import Checkpoint
from homeland_defense.replay.playback import CHECK_TICKS, Rerun, check_of
from homeland_defense.replay.replay_file import SUFFIX, Header, Replay, warband_path, write_replay
from homeland_defense.sim.tick import MatchState
from homeland_defense.storage import levels
from homeland_defense.storage.brains import Brain, save_brain
from homeland_defense.storage.matches import MatchResult, new_id
from homeland_defense.training.evaluate import Sparring, defence_for
from memas_core.jit.records import hash_state

AUTOSAVE_SECONDS = 1.0  # the least real time between two
CHECKPOINT_TICKS = ticks(120)  # between two checkpoints, and before the first

_saver = ThreadPoolExecutor(1, "autosave")


class Tape:
    """A match's replay so far."""

    def __init__(self, match: Match, lineup: Lineup) -> None:
        self._match, self.checks = match, [check_of(match)]
        self._brain = Brain.of(match.warband, level="", defender="", seed=0)
        self._sound: Path | None = None  # the warband's file, once it is known to be whole
        self.header = Header(
            id=new_id(),
            level_name=match.level.name,
            level_title=match.level.title,
            mode=match.level.mode.word,
            seed=match.seed,
            opponent=match.warband.opponent.word,
            brain=lineup.brain_name,
            difficulty=lineup.difficulty.word,
            rival=lineup.rival,
            alias=lineup.alias,
            controller=match.setup.controller,
            plays_on=match.plays_on,
            level=match.level.model_dump(mode="json"),
            level_file=levels.file_of(lineup.level),
            warband=self._brain.digest(),
        )

    def check(self) -> None:
        """Note the hash of the outcomes, if it is due."""
        if self._match.tick >= self.checks[-1][0] + CHECK_TICKS:
            self.checks.append(check_of(self._match))

    def checkpoint(self) -> Checkpoint:
        """The match as it stands. Every later replay of it has a check here."""
        if (check := check_of(self._match)) != self.checks[-1]:
            self.checks.append(check)
        state, log = self._match.moment()
        return Checkpoint(check, Moment(state._replace(field=None), log))  # type: ignore[arg-type]

    def replay(self) -> Replay:
        orders = np.array(self._match.log.orders, np.int64).reshape(-1, 4)
        checks = np.array([*self.checks, check_of(self._match)], np.int64)
        return Replay(self.header.model_copy(update={"ticks": self._match.tick}), orders, checks)

    def finished(self, result: MatchResult) -> Replay:
        replay, ending = self.replay(), {"result": result, "fingerprint": self._match.outcome_hash()}
        return replace(
            replay, header=replay.header.model_copy(update={"id": result.id, "level_file": None, **ending})
        )

    def write(self, replay: Replay, path: Path) -> None:
        """The warband comes first, so that no replay is ever without one."""
        warband = warband_path(path.parent, self.header.warband)
        with trying_to(f"save the replay to {path}"):
            if (warband == self._sound and warband.exists()) or self._brain.is_saved_in(warband):
                warband.touch()  # so that pruning sees it in use
            else:
                save_brain(self._brain, warband)
        self._sound = warband
        write_replay(replay, path)


class Recorder:
    """Keeps a match in the data folder: as unfinished while it lasts, and then in the history."""

    def __init__(self, match: Match, lineup: Lineup, path: Path | None = None) -> None:
        """`path` keeps it elsewhere while it lasts, where the menus do not offer it."""
        self._match, self.tape = match, Tape(match, lineup)
        self.path = path or replays.path_of(self.tape.header.id).with_suffix(replays.UNFINISHED)
        self.problem: str | None = None  # why the last autosave failed
        self._saving: Future[None] | None = None
        self._saved, self._saved_at = self._progress, -AUTOSAVE_SECONDS
        self._closed = False
        self.checkpointed = 0  # the tick of its last checkpoint

    @property
    def _progress(self) -> tuple[int, int]:
        return len(self.tape.checks), len(self._match.log.orders)

    def follow(self) -> None:
        """Call every frame. It never waits for the disk."""
        if self._closed:
            return
        self.tape.check()
        due = self._progress != self._saved and time.monotonic() >= self._saved_at + AUTOSAVE_SECONDS
        if due and (self._saving is None or self._saving.done()):
            checkpoint = self._checkpoint(self.checkpointed + CHECKPOINT_TICKS)
            self._saved, self._saved_at = self._progress, time.monotonic()
            self._saving = _saver.submit(self._autosave, self.tape.replay(), checkpoint)

    def save(self) -> None:
        """Leave the match so that it can be continued."""
        self._wait()
        checkpoint = self._checkpoint(max(self.checkpointed + 1, CHECKPOINT_TICKS))
        self._write(self.tape.replay(), checkpoint)

    def finish(self, result: MatchResult) -> None:
        self.close()
        self.tape.write(self.tape.finished(result), replays.path_of(result.id))
        self.discard()
        replays.prune()

    def discard(self) -> None:
        self.close()
        replays.delete(self.path)
        checkpoints.forget(self.tape.header)

    def _checkpoint(self, due: int) -> Checkpoint | None:
        if self._match.tick < due:
            return None
        self.checkpointed = self._match.tick
        return self.tape.checkpoint()

    def _write(self, replay: Replay, checkpoint: Checkpoint | None) -> None:
        """The replay comes first, since a checkpoint that is ahead of it is of no use."""
        self.tape.write(replay, self.path)
        if checkpoint:
            checkpoints.keep(checkpoint, self.tape.header)

    def _autosave(self, replay: Replay, checkpoint: Checkpoint | None) -> None:
        try:
            self._write(replay, checkpoint)
            self.problem = None
        except GameError as error:
            self.problem = str(error)

    def _wait(self) -> None:
        if self._saving:
            self._saving.result()

    def close(self) -> None:
        """Write no more."""
        self._closed = True
        self._wait()


def record_match(sparring: Sparring, tactics: Style | Code, lineup: Lineup, folder: Path) -> MatchState:
    """Play the match that `sparring.play` would, and write its replay."""
    match = sparring.watched(lineup.seed, plays_on=True)
    tape, defence = Tape(match, lineup), defence_for(tactics, sparring.level, lineup.seed)
    while not match.over:
        match.advance(CHECK_TICKS, defence)
        match.take_events()
        tape.check()
    replay, defender = (
        tape.finished(result_of(lineup, match)),
        "code" if isinstance(tactics, Code) else tactics.word,
    )
    # Only the very same match has the same name, so no other is replaced.
    mark = hash_state(
        replay.checks, np.array([tape.header.warband, lineup.difficulty.word, match.level.model_dump_json()])
    )
    tape.write(replay, folder / f"{lineup.seed:07}-{defender}-{mark[:8]}{SUFFIX}")
    return match.state


def resume(path: Path) -> tuple[Lineup, Match, Recorder]:
    """An unfinished match as it was left. Raises OtherRules if it cannot be brought back exactly."""
    rerun = Rerun(path)
    header, match = rerun.header, rerun.match
    level, difficulty = levels.from_file(match.level, header.level_file), Difficulty.named(header.difficulty)
    lineup = Lineup(level, match.warband.opponent, None, header.rival, difficulty, header.seed, header.alias)
    lineup = replace(lineup, brain_known_as=None if header.alias == MYSTERY else header.brain)
    # The code must have been named again on the command line. It takes over where the recorded moves end.
    code = loaded(header.brain) if header.controller == Controller.OUTSIDE else None
    # One from the menus moves to a new file, in case another game is still playing it.
    recorder = Recorder(match, lineup, None if path.parent == replays.folder() else path)
    if passed := rerun.skip_to_checkpoint(recorder.tape.header):
        recorder.tape.checks, recorder.checkpointed = passed, match.tick
    for _ in rerun.verify():
        recorder.tape.check()
        match.take_events()
    if recorder.path != path:
        recorder.save()
        replays.delete(path)
    if code:
        match.steering, lineup = steering(code, match.setup), replace(lineup, brain=code.name)
    elif header.controller != Controller.MIND:
        lineup = replace(lineup, brain=header.brain)
    elif not header.rival and lineup.brain_known_as not in (None, header.opponent):
        # "Play again" fields the replay's copy of the brain, since the name may be another brain's by now.
        lineup = replace(lineup, brain=str(warband_path(recorder.path.parent, recorder.tape.header.warband)))
    return lineup, match, recorder
