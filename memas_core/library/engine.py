"""What `Minds` asks of its memes, whether they make the papers' mind or a modular one."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from memas_core.jit.records import Bools, Floats, Ints
from memas_core.library.design import Design
from memas_core.library.desk import Desk
from memas_core.library.rules import Meme, Verdict, conditions
from memas_core.snapshot import Snapshot
from memas_core.society import Society

ROOM = 256  # steps between checks that the store has room


class Module(NamedTuple):
    """One bank of an agent's memes, oldest first, with all that it takes to read them out."""

    features: Ints  # that it sees
    intensities: Floats  # [feature that it sees]
    least_overlap: float
    actions: Ints  # that it values
    memes: Ints
    worths: Floats  # [meme, action that it values]


class Engine(ABC):
    society: Society
    unknown_worth: float  # of an action for which no meme wins
    borrowing: bool  # a module whose memes all fail vigilance answers with the most active

    def __init__(self, design: Design) -> None:
        self.design = design

    @abstractmethod
    def step(self, desk: Desk, rows: int, learning: bool, acting: bool) -> int:
        """The agents of the first rows learn, act, or do both in that order. Returns the last action, or REFUSED."""

    @abstractmethod
    def consider(self, desk: Desk, rows: int) -> int:
        """Like `step`, with each agent's best action. No mind changes."""

    @abstractmethod
    def values(self) -> Floats:
        """The return that is expected of each action, in the row that was last considered."""

    @abstractmethod
    def reason(self, agent: int, action: int, possible: Bools) -> Meme | None:
        """The meme behind an action, in the row that was last considered."""

    @abstractmethod
    def meme(self, index: int) -> Meme: ...

    @abstractmethod
    def modules(self, agent: int) -> list[Module]: ...

    @abstractmethod
    def end_trial(self, desk: Desk, successes: Bools) -> None: ...

    @abstractmethod
    def snapshot(self) -> Snapshot: ...

    @abstractmethod
    def owners_of(self, saved: Snapshot) -> dict[str, Ints]:
        """For each array of a snapshot that is divided among the agents, whose each of its rows is."""

    def _rule(
        self, index: int, weights: Floats, action: int, worth: float, verdict: Verdict | None = None
    ) -> Meme:
        design, note = self.design, self.society.memes.notes[index]
        when = tuple(conditions(design.senses, weights / self.society.memes.pool.levels))
        number, name = design.first_action + action, design.actions[action]
        return Meme(when, number, name, float(worth), int(note.lessons), bool(note.imitated), verdict)
