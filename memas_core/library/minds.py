"""A society of minds for a task that is written in Python."""

import json
import math
import operator
from collections.abc import Callable, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, NoReturn, Self

import numpy as np
from numpy.typing import ArrayLike

from memas_core.archive import read_arrays, read_header, write_archive
from memas_core.config import Config
from memas_core.files import write_whole
from memas_core.jit.records import Bools, Floats, Ints
from memas_core.learner.memes import NONE
from memas_core.library.design import VERSION, Agents, Design, new_design
from memas_core.library.desk import REFUSED, new_desk
from memas_core.library.engine import Engine
from memas_core.library.export import exported
from memas_core.library.modular_engine import ModularEngine
from memas_core.library.papers_engine import PapersEngine
from memas_core.library.rules import Meme
from memas_core.library.senses import Sense, complaint
from memas_core.library.success import ahead_of_the_rest, at_least_median
from memas_core.modular.config import ModularConfig
from memas_core.snapshot import Snapshot, check_size, memes_of
from memas_core.society import meme_counts

TeacherRule = Callable[["Minds", int], int | None]  # the minds and a student, to its teacher


class Minds:
    """Agents that learn from their own steps and from each other. They are numbered from 0.

    Args:
        senses: What each number of an observation is: `Bounded`, `Unbounded` or `Category`.
        actions: How many there are, or their names.
        agents: How many there are, or a row of attributes from 0 to 1 for each. Agents with equal rows are of one
            kind and share their experience, and MeMAS-E tells by the rows who is alike.
        config: The method's parameters. The default is `TABULAR` where a few labels are all the senses, and
            otherwise `MODULAR`.
        return_scale: The papers' mind learns discounted returns within ± this, and the default suits rewards of up
            to ±1 at every step. Modular minds need no scale.
        seed: Fixes every random choice that the minds make.
        first_action: The number of the first action.
        teacher_rule: A function of the minds and a student, which returns its teacher or None. It takes the place
            of the choice that `config.teaching` makes.
    """

    def __init__(
        self,
        senses: Sequence[Sense],
        actions: int | Sequence[str],
        agents: Agents = 1,
        *,
        config: Config | None = None,
        return_scale: float | None = None,
        seed: int = 0,
        first_action: int = 0,
        teacher_rule: TeacherRule | None = None,
    ) -> None:
        self._start(
            new_design(senses, actions, agents, config, return_scale, first_action, seed=seed),
            None,
            teacher_rule,
        )

    @classmethod
    def from_design(
        cls, design: Design, saved: Snapshot | None = None, teacher_rule: TeacherRule | None = None
    ) -> Self:
        """Minds like others: `Minds.from_design(minds.design)` are blank ones for the same task."""
        minds = cls.__new__(cls)
        minds._start(design, saved, teacher_rule)
        return minds

    def _start(self, design: Design, saved: Snapshot | None, teacher_rule: TeacherRule | None) -> None:
        if teacher_rule is not None:
            if not callable(teacher_rule):
                raise TypeError(
                    f"teacher_rule must be a function, not {teacher_rule!r}; config.teaching takes names"
                )
            design = design.but(teacher_rule=getattr(teacher_rule, "__name__", type(teacher_rule).__name__))
        config = design.config
        self._engine: Engine = (
            ModularEngine(design, config, saved)
            if isinstance(config, ModularConfig)
            else PapersEngine(design, saved)
        )
        self._design, self._agents, self._teacher_rule = design, len(design.attributes), teacher_rule
        self._desk = desk = new_desk(design.senses, design.shape, self._agents)
        # Views of the desk are made once, since making one costs a good part of a step.
        self._observation, self._possible, self._masked = desk.observations[0], desk.possible[0], False
        self._callers, self._rewards, self._ended = (
            desk.requests[name] for name in ("agent", "reward", "ended")
        )

    def act(self, observation: ArrayLike, *, agent: int = 0, possible: ArrayLike | None = None) -> int:
        """Choose an action while learning: the agent may explore, or imitate.

        Args:
            observation: A number for each sense.
            agent: Who acts.
            possible: A truth for each action, if some are not allowed.
        """
        self._callers[0] = self._known(agent)
        self._show(observation, possible)
        return self._numbered(self._engine.step(self._desk, 1, False, True))

    def learn(
        self,
        reward: float,
        observation: ArrayLike,
        *,
        ended: bool = False,
        agent: int = 0,
        possible: ArrayLike | None = None,
    ) -> None:
        """Learn from the agent's last action.

        Args:
            reward: What the action earned.
            observation: What followed it. It is ignored if the episode has `ended`.
            ended: Nothing more can follow. An episode that timed out has not ended.
            agent: Who learns.
            possible: A truth for each action that could follow, if some are not allowed.
        """
        self._tell(agent, reward, ended)
        if not ended:
            self._show(observation, possible)
        self._numbered(self._engine.step(self._desk, 1, True, False))

    def learn_and_act(
        self, reward: float, observation: ArrayLike, *, agent: int = 0, possible: ArrayLike | None = None
    ) -> int:
        """`learn` and then `act`, in an episode that goes on. It is quicker than the two calls."""
        self._tell(agent, reward, False)
        self._show(observation, possible)
        return self._numbered(self._engine.step(self._desk, 1, True, True))

    def act_all(
        self, observations: ArrayLike, *, agents: ArrayLike | None = None, possible: ArrayLike | None = None
    ) -> Ints:
        """`act` for many agents in one call. Returns their actions.

        Args:
            observations: A row for each agent.
            agents: Who acts, if not all.
            possible: A row of truths for each agent, if some actions are not allowed.
        """
        rows = self._show_all(observations, agents, possible, False)
        self._numbered(self._engine.step(self._desk, rows, False, True))
        return self._design.first_action + self._desk.requests["action"][:rows]

    def learn_all(
        self,
        rewards: ArrayLike,
        observations: ArrayLike,
        *,
        ended: ArrayLike = False,
        agents: ArrayLike | None = None,
        possible: ArrayLike | None = None,
    ) -> None:
        """`learn` for many agents in one call.

        Args:
            rewards: One for each agent.
            observations: A row for each agent. Those of agents whose episodes have `ended` are ignored.
            ended: A truth for each agent, or one for all.
            agents: Who learns, if not all.
            possible: A row of truths for each agent, if some actions are not allowed.
        """
        rows = self._show_all(observations, agents, possible, ended)
        self._rewards[:rows] = earned = _shaped("rewards", rewards, np.float64, (rows,))
        if not np.isfinite(earned).all():
            raise ValueError(f"a reward is {earned[~np.isfinite(earned)][0]}, not a finite number")
        self._numbered(self._engine.step(self._desk, rows, True, False))

    def end_trial(self, successes: ArrayLike | None = None) -> None:
        """Every agent has had its turn: share episodes, count fitness, lower ε, choose teachers and prune.

        Args:
            successes: A truth for each agent. By default, those succeed who earned more than the others.
        """
        if self._design.teacher_rule and not self._teacher_rule:
            raise RuntimeError(
                f"these minds choose teachers by {self._design.teacher_rule}: give it to Minds.load"
            )
        if successes is None:
            successes = (at_least_median if self._design.version == 1 else ahead_of_the_rest)(
                self._desk.turns
            )
        self._engine.end_trial(self._desk, _shaped("successes", successes, np.bool_, (self._agents,)))
        if self._teacher_rule and self.trials % self._design.config.refresh_trials == 0:
            chosen = [self._teacher_rule(self, student) for student in range(self._agents)]
            self._engine.society.agents["teacher"] = [
                NONE if teacher in (None, student) else self._known(teacher)
                for student, teacher in enumerate(chosen)
            ]

    def best(self, observation: ArrayLike, *, agent: int = 0, possible: ArrayLike | None = None) -> int:
        """The action that an agent values most, and the first of those that tie. This changes nothing.

        The arguments are those of `act`.
        """
        self._callers[0] = self._known(agent)
        self._show(observation, possible)
        return self._numbered(self._engine.consider(self._desk, 1))

    def best_all(
        self, observations: ArrayLike, *, agents: ArrayLike | None = None, possible: ArrayLike | None = None
    ) -> Ints:
        """`best` for many agents in one call. The arguments are those of `act_all`."""
        rows = self._show_all(observations, agents, possible, False)
        self._numbered(self._engine.consider(self._desk, rows))
        return self._design.first_action + self._desk.requests["action"][:rows]

    def values(self, observation: ArrayLike, *, agent: int = 0) -> Floats:
        """The discounted return that an agent expects of each action. The arguments are those of `act`."""
        self.best(observation, agent=agent)
        return self._engine.values()

    def why(
        self, observation: ArrayLike, *, agent: int = 0, possible: ArrayLike | None = None
    ) -> Meme | None:
        """The meme behind the `best` action, or None if that is a guess. The arguments are those of `act`."""
        action = self.best(observation, agent=agent, possible=possible) - self._design.first_action
        return self._engine.reason(agent, action, self._possible)

    def memes(self, agent: int = 0) -> list[Meme]:
        """All that an agent knows, bank by bank and oldest first."""
        found = memes_of(self._engine.society, self._known(agent) + 1)
        return [self._engine.meme(meme) for meme in found[len(found) - self.meme_counts[agent] :]]

    def add_agent(self, attributes: Sequence[float] | None = None, *, clone_of: int | None = None) -> int:
        """Add an agent between trials, and return its number.

        Args:
            attributes: Its row of attributes. The default is that of `clone_of`, or else that of agent 0.
            clone_of: An agent whose memes and fitness it starts with. Without one, it is blank.
        """
        if self._desk.turns["begun"].any():
            raise RuntimeError("a trial is under way: call end_trial before adding an agent")
        rows, saved = self._design.attributes, dict(self._engine.snapshot())
        row = rows[self._known(clone_of or 0)] if attributes is None else attributes
        if clone_of is not None:
            for name, owners in self._engine.owners_of(saved).items():
                saved[name] = np.concatenate([saved[name], saved[name][owners == self._known(clone_of)]])
        self._start(self._design.but(attributes=(*rows, row)), saved, self._teacher_rule)
        return self._agents - 1

    @property
    def design(self) -> Design:
        """The senses, actions, attributes, return scale, configuration and seed."""
        return self._design

    @property
    def agents(self) -> int:
        """How many there are."""
        return self._agents

    @property
    def trials(self) -> int:
        """How many have ended."""
        return int(self._engine.society.tally.trials)

    @property
    def meme_counts(self) -> Ints:
        """How many memes each agent has."""
        return meme_counts(self._engine.society)

    @property
    def fitness(self) -> Floats:
        """Each agent's successes, of which older ones count for less."""
        return self._engine.society.agents["fitness"].copy()

    @property
    def teachers(self) -> list[int | None]:
        """Each agent's teacher, or None for one who learns alone."""
        teachers = self._engine.society.agents["teacher"].tolist()
        return [None if teacher == NONE else teacher for teacher in teachers]

    def export(self, path: str | PathLike[str], agent: int = 0) -> None:
        """Write an agent's memes as JSON, from which another engine can repeat its `best` actions.

        Args:
            path: The file to write or replace.
            agent: Whose memes.
        """
        write_whole(Path(path), json.dumps(exported(self._engine, self._known(agent))).encode())

    def save(self, path: str | PathLike[str]) -> None:
        """Write or replace the file at `path`. Minds that are saved between trials go on just as these would."""
        check_size(self._engine.society)
        write_archive(Path(path), self._design.model_dump(mode="json"), self._engine.snapshot())

    @classmethod
    def load(cls, path: str | PathLike[str], *, teacher_rule: TeacherRule | None = None) -> Self:
        """Raises ValueError, with the cause, for a file that is damaged, too large or of another kind.

        Args:
            path: A file that `save` wrote.
            teacher_rule: A file holds no code, so minds that had such a function need it again to go on learning.
        """
        try:
            header = read_header(Path(path))
            if header.get("format") != Design.model_fields["format"].default:
                raise ValueError("it is another kind of file")
            if isinstance(header.get("version"), int) and header["version"] > VERSION:
                raise ValueError("it is from a newer release")
            return cls.from_design(Design.checked(**header), read_arrays(Path(path)), teacher_rule)
        except ValueError as error:
            raise ValueError(f"cannot load minds from {path}: {error}") from None

    def __getstate__(self) -> tuple[Design, Snapshot, TeacherRule | None]:
        return self._design, self._engine.snapshot(), self._teacher_rule

    def __setstate__(self, state: tuple[Design, Snapshot, TeacherRule | None]) -> None:
        self._start(*state)

    def __repr__(self) -> str:
        return f"<Minds: {self._agents} agents, {self.trials:,} trials, {self.meme_counts.sum():,} memes>"

    def _known(self, agent: Any) -> int:
        if not 0 <= operator.index(agent) < self._agents:
            raise IndexError(f"there is no agent {agent}: they are numbered 0 to {self._agents - 1}")
        return agent

    def _tell(self, agent: int, reward: float, ended: bool) -> None:
        if not math.isfinite(reward):
            raise ValueError(f"the reward is {reward}, not a finite number")
        self._callers[0], self._rewards[0], self._ended[0] = self._known(agent), reward, ended

    def _show(self, observation: ArrayLike, possible: ArrayLike | None) -> None:
        """Put one agent's observation on the desk."""
        numbers, row = np.asarray(observation, np.float64), self._observation
        if numbers.shape != row.shape and not numbers.size == len(row) == 1:
            raise ValueError(f"the observation has shape {numbers.shape}, not {row.shape}")
        row[:] = numbers
        if possible is not None:
            self._masked, self._possible[:] = (
                True,
                _shaped("possible", possible, np.bool_, self._possible.shape),
            )
            if not np.count_nonzero(self._possible):
                raise ValueError("no action is possible")
        elif self._masked:
            self._masked, self._possible[:] = False, True

    def _show_all(
        self, observations: ArrayLike, agents: ArrayLike | None, possible: ArrayLike | None, ended: ArrayLike
    ) -> int:
        """Put many agents' observations on the desk, and return how many."""
        desk, callers = self._desk, np.arange(self._agents) if agents is None else np.asarray(agents)
        rows, numbers = callers.size, np.asarray(observations, np.float64)
        if agents is not None:
            if (
                callers.ndim != 1
                or rows == 0
                or callers.dtype.kind not in "iu"
                or len(np.unique(callers)) < rows
            ):
                raise ValueError("agents must be a list of one or more agents' numbers, each at most once")
            self._known(callers.min()), self._known(callers.max())
        numbers = numbers[:, None] if numbers.ndim == len(desk.codes) == 1 else numbers
        desk.observations[:rows] = _shaped("observations", numbers, np.float64, (rows, len(desk.codes)))
        self._callers[:rows] = callers
        self._ended[:rows] = _shaped("ended", ended, np.bool_, (rows,)) if np.ndim(ended) else ended
        self._masked, masks = True, desk.possible[:rows]
        masks[:] = True if possible is None else _shaped("possible", possible, np.bool_, masks.shape)
        if possible is not None and (stuck := callers[~(masks.any(axis=1) | self._ended[:rows])]).size:
            raise ValueError(f"no action is possible for agent {stuck[0]}")
        return rows

    def _numbered(self, action: int) -> int:
        return self._refuse() if action == REFUSED else self._design.first_action + action

    def _refuse(self) -> NoReturn:
        faults = self._desk.requests["fault"]
        row = np.flatnonzero(faults != NONE)[0]
        problem = complaint(self._design.senses[faults[row]], self._desk.observations[row, faults[row]])
        raise ValueError(f"for agent {self._callers[row]}, {problem}" if self._agents > 1 else problem)


def _shaped(name: str, numbers: ArrayLike, dtype: type, shape: tuple[int, ...]) -> Any:
    array: Floats | Bools = np.array(numbers, dtype)
    if array.shape != shape:
        raise ValueError(f"{name} has shape {array.shape}, not {shape}")
    return array
