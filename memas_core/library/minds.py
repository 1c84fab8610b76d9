"""A society of minds for a task that is written in Python."""

import math
import operator
from collections.abc import Callable, Sequence
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, NoReturn, Self

import numpy as np
from numpy.typing import ArrayLike

from memas_core.archive import read_arrays, read_header, write_archive
from memas_core.config import Config
from memas_core.jit.records import Floats, Ints
from memas_core.learner.memes import NONE
from memas_core.library import steps
from memas_core.library.design import MOST_ACTIONS, MOST_AGENTS, VERSION, Design
from memas_core.library.rules import Meme, conditions
from memas_core.library.senses import Sense, complaint
from memas_core.library.success import ahead_of_the_rest, at_least_median
from memas_core.snapshot import Snapshot, check_size, memes_of, restored, snapshot, weights_of
from memas_core.society import meme_counts, new_society, with_room_for

# Config's defaults suit a task of a few dozen steps with on/off senses. These look further, and see finer.
LONG_TASKS = Config(
    state_vigilance=0.92,
    value_vigilance=0.9,
    td_rate=0.2,
    first_td_rate=0.5,
    discount=0.98,
    initial_value=0.5,
    exploration=0.5,
    exploration_decay=0.002,
    exploration_floor=0.01,
    fitness_fade=0.02,
)

_ROOM = 256  # steps between checks that the store has room


class Minds:
    """Agents that learn from their own steps and from each other. They are numbered from 0.

    `senses` says what each number of an observation is, and `actions` is a count or a list of names. `agents` is
    a count, or a row of attributes from 0 to 1 for each agent, by which MeMAS-E tells who is alike. Discounted
    returns are learned within ±`return_scale`; the default suits rewards of up to ±1 at every step.
    """

    def __init__(
        self,
        senses: Sequence[Sense],
        actions: int | Sequence[str],
        agents: int | Sequence[Sequence[float]] = 1,
        *,
        config: Config = LONG_TASKS,
        return_scale: float | None = None,
        seed: int = 0,
        first_action: int = 0,
    ) -> None:
        if isinstance(actions, int | np.integer):
            count = _count("actions", actions, MOST_ACTIONS)
            actions = [f"action {first_action + index}" for index in range(count)]
        if isinstance(agents, int | np.integer):
            agents = [[0.0]] * _count("agents", agents, MOST_AGENTS)
        scale = 1 / (1 - config.discount) if return_scale is None else return_scale
        self._start(
            Design.checked(
                senses=senses,
                actions=actions,
                first_action=first_action,
                attributes=agents,
                return_scale=scale,
                config=config,
                seed=seed,
            )
        )

    def _start(self, design: Design, saved: Snapshot | None = None) -> None:
        self._design, self._agents, self._room = design, len(design.attributes), 0
        blank = new_society(design.config, design.shape, design.attributes, design.seed)
        self._society = blank if saved is None else restored(blank, saved)
        self._desk = steps.new_desk(design.senses, design.shape, self._agents)
        self._masked = False
        self._found, self._values = np.zeros(len(design.actions), np.int64), np.zeros(len(design.actions))

    def act(self, observation: ArrayLike, *, agent: int = 0, possible: ArrayLike | None = None) -> int:
        """Choose an action while learning: it may explore, or imitate. `possible` is true for those allowed."""
        self._show(observation, possible)
        action = self._act(self._society, self._desk, self._known(agent))
        return self._refuse() if action == steps.REFUSED else self._design.first_action + action

    def learn(
        self,
        reward: float,
        observation: ArrayLike,
        *,
        ended: bool = False,
        agent: int = 0,
        possible: ArrayLike | None = None,
    ) -> None:
        """Learn from the last action's reward and the observation that followed it.

        `ended` means that nothing more can follow, and the observation is then ignored. A time-out has not ended.
        """
        if not math.isfinite(reward):
            raise ValueError(f"the reward is {reward}, not a finite number")
        if not ended:
            self._show(observation, possible)
        if self._room == 0:
            self._society, self._room = with_room_for(self._society, _ROOM), _ROOM
        self._room -= 1
        scale = self._design.return_scale
        if self._learn(self._society, self._desk, self._known(agent), float(reward), scale, bool(ended)):
            self._refuse()

    def end_trial(self, successes: ArrayLike | None = None) -> None:
        """Every agent has had its turn: count successes into fitness, lower ε and choose teachers.

        `successes` has a truth for each agent. By default, those succeed who earned more than the others.
        """
        turns = self._desk.turns
        if successes is None:
            successes = (at_least_median if self._design.version == 1 else ahead_of_the_rest)(turns)
        steps.end_trial(self._society, turns, _truths("successes", successes, self._agents))

    def best(self, observation: ArrayLike, *, agent: int = 0, possible: ArrayLike | None = None) -> int:
        """The action that an agent values most, and the first of those that tie. This changes nothing."""
        self._show(observation, possible)
        action = self._consider(self._society, self._desk, self._known(agent), self._found, self._values)
        return self._refuse() if action == steps.REFUSED else self._design.first_action + action

    def values(self, observation: ArrayLike, *, agent: int = 0) -> Floats:
        """The discounted return that an agent expects of each action."""
        self.best(observation, agent=agent)
        return self._worth(self._values)

    def why(
        self, observation: ArrayLike, *, agent: int = 0, possible: ArrayLike | None = None
    ) -> Meme | None:
        """The meme behind the `best` action, or None if that is a guess."""
        meme = self._found[self.best(observation, agent=agent, possible=possible) - self._design.first_action]
        return None if meme == NONE else self._meme(meme)

    def memes(self, agent: int = 0) -> list[Meme]:
        """All that an agent knows, by action and oldest first."""
        found = memes_of(self._society, self._known(agent) + 1)
        return [self._meme(meme) for meme in found[len(found) - self.meme_counts[agent] :]]

    @property
    def design(self) -> Design:
        """The senses, actions, attributes, return scale, configuration and seed."""
        return self._design

    @property
    def agents(self) -> int:
        return self._agents

    @property
    def trials(self) -> int:
        return int(self._society.tally.trials)

    @property
    def meme_counts(self) -> Ints:
        return meme_counts(self._society)

    @property
    def fitness(self) -> Floats:
        return self._society.agents["fitness"].copy()

    @property
    def teachers(self) -> list[int | None]:
        """Each agent's teacher, or None for one who learns alone."""
        return [None if teacher == NONE else teacher for teacher in self._society.agents["teacher"].tolist()]

    def save(self, path: str | PathLike[str]) -> None:
        """Write or replace a file. Minds that are saved between trials go on just as these would."""
        check_size(self._society)
        write_archive(Path(path), self._design.model_dump(mode="json"), snapshot(self._society))

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        """Raises ValueError, with the cause, for a file that is damaged, too large or of another kind."""
        minds = cls.__new__(cls)
        try:
            header = read_header(Path(path))
            if header.get("format") != Design.model_fields["format"].default:
                raise ValueError("it is another kind of file")
            if isinstance(header.get("version"), int) and header["version"] > VERSION:
                raise ValueError("it is from a newer release")
            minds._start(Design.checked(**header), read_arrays(Path(path)))
        except ValueError as error:
            raise ValueError(f"cannot load minds from {path}: {error}") from None
        return minds

    def __getstate__(self) -> tuple[Design, Snapshot]:
        return self._design, snapshot(self._society)

    def __setstate__(self, state: tuple[Design, Snapshot]) -> None:
        self._start(*state)

    def __repr__(self) -> str:
        return f"<Minds: {self._agents} agents, {self.trials:,} trials, {self.meme_counts.sum():,} memes>"

    @cached_property
    def _act(self) -> Callable[..., int]:
        return steps.bound(steps.act, self._society, self._desk, 0)

    @cached_property
    def _learn(self) -> Callable[..., int]:
        return steps.bound(steps.learn, self._society, self._desk, 0, 0.0, 0.0, False)

    @cached_property
    def _consider(self) -> Callable[..., int]:
        return steps.bound(steps.consider, self._society, self._desk, 0, self._found, self._values)

    def _known(self, agent: int) -> int:
        if not 0 <= operator.index(agent) < self._agents:
            raise IndexError(f"there is no agent {agent}: they are numbered 0 to {self._agents - 1}")
        return agent

    def _show(self, observation: ArrayLike, possible: ArrayLike | None) -> None:
        desk, numbers = self._desk, np.asarray(observation, np.float64)
        if numbers.shape != desk.observation.shape and not numbers.size == len(desk.observation) == 1:
            raise ValueError(f"the observation has shape {numbers.shape}, not {desk.observation.shape}")
        desk.observation[:] = numbers
        if possible is not None:
            self._masked, desk.possible[:] = True, _truths("possible", possible, len(desk.possible))
            if not np.count_nonzero(desk.possible):
                raise ValueError("no action is possible")
        elif self._masked:
            self._masked, desk.possible[:] = False, True

    def _refuse(self) -> NoReturn:
        sense = self._desk.fault[0]
        raise ValueError(complaint(self._design.senses[sense], self._desk.observation[sense]))

    def _worth(self, value: Any) -> Any:
        return (2 * value - 1) * self._design.return_scale

    def _meme(self, index: int) -> Meme:
        design, note = self._design, self._society.memes.notes[index]
        action = int(note.bank) % len(design.actions)
        when = conditions(design.senses, weights_of(self._society, index) / self._society.memes.pool.levels)
        worth = self._worth(float(note.value))
        number, name = design.first_action + action, design.actions[action]
        return Meme(tuple(when), number, name, worth, int(note.lessons), bool(note.imitated))


def _count(name: str, count: Any, most: int) -> int:
    if not 1 <= count <= most:
        raise ValueError(f"{name} must be from 1 to {most:,}, not {count}")
    return int(count)


def _truths(name: str, truths: ArrayLike, length: int) -> Any:
    array = np.array(truths, np.bool_)
    if array.shape != (length,):
        raise ValueError(f"{name} has shape {array.shape}, not ({length},)")
    return array
