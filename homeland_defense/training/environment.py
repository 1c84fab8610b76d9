"""A match as a PettingZoo parallel environment. It needs the `pettingzoo` extra."""

import random
from functools import cache
from typing import Any, ClassVar

import numpy as np
from gymnasium.spaces import Box, Discrete
from numpy.typing import NDArray
from pettingzoo import ParallelEnv

from homeland_defense.content.rules import Controller
from homeland_defense.defenders.styles import Style
from homeland_defense.sim.modes import shape_of
from homeland_defense.sim.parameters import usual_config
from homeland_defense.sim.setup import Setup
from homeland_defense.sim.state.field import LEVELS, NONE, Field
from homeland_defense.sim.state.world import Status, World
from homeland_defense.sim.thinking import answer
from homeland_defense.sim.tick import MatchState
from homeland_defense.sim.warband import Warband
from homeland_defense.storage import levels
from homeland_defense.training.evaluate import defence_for, tactics_named
from homeland_defense.training.overhead import overhead_picture
from memas_core.jit.binding import bound
from memas_core.jit.bundles import held
from memas_core.jit.compiled import kernel
from memas_core.jit.records import Floats, Ints, Singles

_AFIELD, _ENTERED, _GAVE_UP = int(Status.AFIELD), int(Status.ENTERED), int(Status.GAVE_UP)


@kernel
def _look(
    world: World, observations: Singles, masks: NDArray[np.int8], outcomes: Floats
) -> tuple[int, int, bool]:
    """Fill a row of each for every raider who was asked or has ended its raid.

    Returns how many there are, the tick, and whether the match is over.
    """
    count, senses = 0, world.shown.shape[2]
    for index in world.due[: world.state.due if world.state.asking else 0]:
        raider = world.raiders[index]
        if raider.asked or raider.status == Status.IN_CAMP:
            outcomes[count, 0], outcomes[count, 1], outcomes[count, 2] = index, raider.fate, raider.earned
            outcomes[count, 3] = observations[count, observations.shape[1] - 1] = raider.kind
            for option in range(world.shown.shape[1]):
                masks[count, option] = world.allowed[index, option]
                for sense in range(senses):
                    observations[count, option * senses + sense] = world.shown[index, option, sense] / LEVELS
            count += 1
    return count, world.state.tick, world.state.over


@kernel
def _steer(field: Field, world: World, options: Ints) -> None:
    for index in world.due[: world.state.due]:
        if world.raiders[index].asked:
            answer(field, world, index, options[index] if world.allowed[index, options[index]] else NONE)


_bound_look = bound(_look)
_bound_steer = cache(lambda mode: bound(_steer))


class SiegeEnv(ParallelEnv):
    """A whole siege or escort against a defender, played on even if it is lost. An agent is one raid.

    Raiders walk at their own speeds, and a step lasts until one of them must choose. For the others,
    `info["action_mask"]` allows nothing, and their actions are ignored. An option that is not allowed takes the
    shortest way.

    `level` is a level's name or file, `defender` a scripted defender's name or `FILE.py:NAME`, and `rules` the name
    of a shipped rule set to use in place of the level's own.
    """

    metadata: ClassVar[dict[str, Any]] = {"name": "siege_v1", "render_modes": ["rgb_array"], "render_fps": 10}

    def __init__(
        self,
        level: str = levels.DEFAULT,
        defender: str = Style.RANDOM.word,
        render_mode: str | None = None,
        rules: str | None = None,
    ) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"render_mode is None or 'rgb_array', not {render_mode!r}")
        self.level, self.render_mode = levels.find_level(level), render_mode
        if rules:
            self.level = self.level.under(rules)
        warband = Warband.blank(usual_config(self.level), 0, self.level)
        self._setup = Setup(warband, self.level, controller=Controller.OUTSIDE)
        self._tactics, self._seeds = tactics_named(defender), random.Random()
        self._match = self._setup.new_match(0)
        self.sense_names = list(warband.senses)
        self.move_names = list(self._setup.field.mode.option_names(self.level.rules))
        self.possible_agents = [f"raid_{number}" for number in range(self._most_raids())]
        self.agents: list[str] = []
        highest = np.ones(len(self.move_names) * len(self.sense_names) + 1, np.float32)
        highest[-1] = max(1, *self.level.kinds)
        # Agents join during an episode, so they share their spaces: seeding one seeds them all.
        self.observation_spaces = dict.fromkeys(self.possible_agents, Box(np.zeros_like(highest), highest))
        self.action_spaces = dict.fromkeys(self.possible_agents, Discrete(len(self.move_names)))
        self._no_options = np.zeros(len(self.move_names), np.int8)
        self._kinds = list(self.level.rules.raiders)
        self.minds_hint = self._hint_for(warband)

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def render(self) -> Any:
        return overhead_picture(self.level, self._match) if self.render_mode else None

    def reset(self, seed: int | None = None, options: Any = None) -> tuple[Any, Any]:
        if seed is None:
            seed = self._seeds.getrandbits(63)
        self._seeds.seed(int(seed))
        self._take_up(self._setup.new_match(seed))
        self._match.world.state.plays_on = True
        self._defence, self._tick = defence_for(self._tactics, self.level, seed), 0
        self._names, self._afield, self._asked = iter(self.possible_agents), dict[int, str](), list[int]()
        # What a step returns for each raid that it brings no news of. Copying these is quicker than making them.
        self._observations, self._idle_infos = dict[str, Any](), dict[str, Any]()
        self._no_rewards, self._not_ended = dict[str, float](), dict[str, bool]()
        observations, *_, infos = self._play_on()
        return {name: observations[name] for name in self.agents}, {name: infos[name] for name in self.agents}

    def step(self, actions: dict[str, int]) -> tuple[Any, ...]:
        if not self.agents:
            raise RuntimeError("no episode is under way: call reset")
        for index in self._asked:
            name, last = self._afield[index], len(self.move_names) - 1
            action: Any = actions.get(name)
            if not (type(action) is int and 0 <= action <= last) and action not in self.action_spaces[name]:
                raise ValueError(f"{name} needs a move from 0 to {last}, not {action!r}")
            self._options[index] = action
        field = self._match.field
        _bound_steer(field.mode.__class__)(field, self._match.world, self._options)
        return self._play_on()

    def _hint_for(self, warband: Warband) -> dict[str, Any]:
        """Has `memas_core.minds_for` make a warband like the game's own."""
        bodies = {kind.word: (kind.body.armour, kind.body.agility) for kind in self.level.rules.kinds}
        # A trial is a whole match here, in which each mind raids several times.
        config = warband.config.but(exploration_decay=0.01, refresh_trials=1)
        return {
            "sense_names": [f"{sense} ({move})" for move in self.move_names for sense in self.sense_names]
            + ["kind"],
            "action_names": self.move_names,
            "kinds": {kind: bodies[kind] for kind in warband.kinds},
            "agents": warband.size,
            "rated_rewards": True,
            "senses_of_each_action": len(self.sense_names),
            "banks": list(shape_of(self.level, warband.senses).bank_of_action),
            "settings": dict(config),
        }

    def _most_raids(self) -> int:
        """A hunter sets out again after a catch, and after giving up."""
        terms = self._setup.field.terms
        again = int(terms.end_tick // (2 * terms.stall_steps)) if self.level.villagers else 0
        return self.level.raids * (1 + again) + self.level.villagers

    def _take_up(self, match: MatchState) -> None:
        """A new match, or the same one with larger arrays."""
        self._match, raiders = held(match), len(match.world.raiders)
        size = self.observation_space(self.possible_agents[0]).shape[0]
        self._seen, self._outcomes = np.zeros((raiders, size), np.float32), np.zeros((raiders, 4))
        self._options, self._masks = np.zeros(raiders, np.int64), np.zeros(match.world.allowed.shape, np.int8)

    def _next_news(self) -> tuple[list[list[float]], bool]:
        """Tick until the kernels stop. Returns the rows of `_look`'s outcomes, and whether the match is over."""
        while True:
            self._defence(self._match, 2**62)
            count, tick, over = _bound_look(self._match.world, self._seen, self._masks, self._outcomes)
            if tick != self._tick:
                self._tick = tick
                return self._outcomes[:count].tolist(), over
            self._take_up(self._setup.made_ready(self._match))

    def _play_on(self) -> tuple[dict[str, Any], ...]:
        """Play until a raider must choose. Returns what `step` does; only the rows that change are made anew."""
        infos: dict[str, Any] = {}
        rewards: dict[str, float] = {}
        ended: dict[str, bool] = {}
        self._asked, over = [], False
        while not (self._asked or over):
            outcomes, over = self._next_news()
            for row, (raider, fate, earned, kind) in enumerate(outcomes):
                if (name := self._afield.get(index := int(raider))) is None:
                    if over:
                        continue
                    name = self._afield[index] = next(self._names)
                    self._no_rewards[name], self._not_ended[name] = 0.0, False
                self._observations[name], rewards[name] = self._seen[row].copy(), earned
                idle = {
                    "action_mask": self._no_options,
                    "kind": self._kinds[int(kind)],
                    "is_success": fate == _ENTERED,
                }
                self._idle_infos[name], infos[name] = idle, idle | {"action_mask": self._masks[row].copy()}
                if fate == _AFIELD:
                    self._asked.append(index)
                else:
                    ended[self._afield.pop(index)] = fate != _GAVE_UP

        observations, rewards, infos = (
            self._observations.copy(),
            self._no_rewards | rewards,
            self._idle_infos | infos,
        )
        terminated = self._not_ended | ended
        truncated = dict.fromkeys(observations, True) if over else self._not_ended.copy()
        for name, for_good in ended.items():
            truncated[name] = not for_good
            del (
                self._observations[name],
                self._idle_infos[name],
                self._no_rewards[name],
                self._not_ended[name],
            )
        self.agents = [] if over else list(self._observations)
        return observations, rewards, terminated, truncated, infos


parallel_env = SiegeEnv  # the name that PettingZoo's own environments use
