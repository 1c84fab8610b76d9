"""Which mind plays which of an environment's agents, in one trial."""

import math
import random
from collections.abc import Hashable
from typing import Any

from memas_core.library.episodes import Task
from memas_core.library.minds import Minds
from memas_core.library.players import Greedy, Learning, Player
from memas_core.library.spaces import senses_of


class Cast:
    """Minds, and the agents of a task that they play. Raises ValueError if they do not fit."""

    def __init__(self, minds: Minds, task: Task, learning: bool) -> None:
        self.minds, self.learning, self._task, design = minds, learning, task, minds.design
        names = [name for name in task.names if not design.team or str(name) in design.team]
        if len(names) < len(design.team):
            raise ValueError(
                f"the minds play {', '.join(design.team)}, and the environment lacks some of those"
            )
        self.places = {name: place for place, name in enumerate(names)}
        self._spaces = spaces = task.spaces(names[0])
        if odd := [name for name in names if task.spaces(name) != spaces]:
            raise TypeError(
                f"{odd[0]} and {names[0]} have different spaces: use teams_for, or choose one team"
            )
        agents = minds.agents if task.solitary or design.kinds else len(names)
        needed = len(list(senses_of(spaces.observations))), int(spaces.actions.n), agents
        if needed != (held := (len(design.senses), len(design.actions), minds.agents)):
            raise ValueError(
                f"the environment's senses, actions and agents number {needed}, but the minds' {held}"
            )
        self._of_kind = {
            kind: [agent for agent, row in enumerate(design.attributes) if row == body]
            for kind, body in design.kinds.items()
        }
        self.episodes = math.ceil(minds.agents / len(names)) if task.solitary else 1  # in a trial
        self.begin_trial(0)

    def begin_trial(self, number: int) -> None:
        self._number, self._entered = number, 0
        self._parts: list[list[Player]] = [[] for _ in range(self.minds.agents)]

    def enter(self, name: Hashable, info: dict[str, Any], chance: random.Random) -> Player:
        """A mind learns from one episode at a time. If it must play another as well, it takes its best actions."""
        if self._task.solitary:
            agent, free = self._entered % self.minds.agents, self._entered < self.minds.agents
        elif self._of_kind:
            agent = self._next_of_kind(info.get("kind"))
            free = self._is_free(agent)
        else:
            agent, free = self.places[name], True
        self._entered += 1
        player = (Learning if free and self.learning else Greedy)(self._spaces, chance, self.minds, agent)
        if free or not self._task.solitary:
            self._parts[agent].append(player)
        return player

    def earned(self) -> list[float]:
        """By each mind: the mean of its episodes, or NaN if it had none."""
        return [
            sum(part.earned for part in parts) / len(parts) if parts else math.nan for parts in self._parts
        ]

    def success_rates(self) -> list[float] | None:
        """Each mind's share of successes, or None unless the environment judged every episode."""
        if any(part.success is None for parts in self._parts for part in parts):
            return None
        return [
            sum(bool(part.success) for part in parts) / len(parts) if parts else math.nan
            for parts in self._parts
        ]

    def _is_free(self, agent: int) -> bool:
        return all(part.over for part in self._parts[agent] if isinstance(part, Learning))

    def _next_of_kind(self, kind: Any) -> int:
        """A free mind if there is one, and of those the least used. Each trial starts with another."""
        agents = self._of_kind.get(kind) or list(range(self.minds.agents))
        first = self._number % len(agents)
        return min(
            agents[first:] + agents[:first],
            key=lambda agent: (not self._is_free(agent), len(self._parts[agent])),
        )
