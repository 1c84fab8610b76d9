"""Modular minds behind `Minds`."""

import random
from functools import cached_property

import numpy as np

from memas_core.jit.binding import bound
from memas_core.jit.compiled import kernel
from memas_core.jit.records import Bools, Floats, Ints, Table
from memas_core.learner.memes import NONE
from memas_core.library.design import Design
from memas_core.library.desk import (
    REFUSED,
    Desk,
    Turn,
    accept,
    count_action,
    count_lesson,
    finish_turns,
    first_best,
)
from memas_core.library.engine import ROOM, Engine, Module
from memas_core.library.rules import Meme, Verdict
from memas_core.library.senses import Category
from memas_core.modular import snapshot
from memas_core.modular.acting import act, close_episodes, end_trial, learn
from memas_core.modular.attention import shift_attention
from memas_core.modular.config import ModularConfig
from memas_core.modular.election import elect, look, read_values
from memas_core.modular.sharing import episode_rows, share_episodes
from memas_core.modular.state import Modules, new_minds, with_room_for_states
from memas_core.snapshot import Snapshot, weights_of
from memas_core.society import Society


@kernel
def _step(
    society: Society,
    modules: Modules,
    desk: Desk,
    rows: int,
    learning: bool,
    acting: bool,
    rated_rewards: bool,
) -> int:
    if not accept(desk, rows, society.memes.pool.levels, learning):
        return REFUSED
    for row in range(rows if learning else 0):
        request = desk.requests[row]
        reward = request.reward / (1.0 - society.config.discount if request.ended and rated_rewards else 1.0)
        error = learn(
            society, modules, request.agent, reward, desk.states[row, 0], desk.possible[row], request.ended
        )
        count_lesson(desk, request, error)
    action = 0
    for row in range(rows if acting else 0):
        request = desk.requests[row]
        count_action(society, desk, request.agent)
        request.action = action = act(society, modules, request.agent, desk.states[row], desk.possible[row])
    return action


@kernel
def _consider(society: Society, modules: Modules, desk: Desk, rows: int) -> int:
    if not accept(desk, rows, society.memes.pool.levels, False):
        return REFUSED
    for row in range(rows):
        elect(society, modules, desk.requests[row].agent, desk.states[row, 0], modules.elected, False)
        read_values(modules, modules.elected, desk.possible[row])
        desk.requests[row].action = first_best(modules.values, desk.possible[row])
    return desk.requests[rows - 1].action


@kernel
def _end_trial(society: Society, modules: Modules, turns: Table[Turn], successes: Bools) -> None:
    finish_turns(society, turns, successes)
    end_trial(society, modules)


@kernel
def _least_overlap(society: Society, modules: Modules, agent: int, module: int) -> float:
    return look(society, modules, agent, module, society.sample[0, 0])


class ModularEngine(Engine):
    unknown_worth = 0.0

    def __init__(self, design: Design, config: ModularConfig, saved: Snapshot | None) -> None:
        super().__init__(design)
        self._config, self.borrowing = config, config.borrowing
        self._step, self._consider, self._end_trial = bound(_step), bound(_consider), bound(_end_trial)
        self._close_episodes = bound(close_episodes)
        self._start(saved)

    def _start(self, saved: Snapshot | None) -> None:
        blank = new_minds(self._config, self.design.shape, self.design.attributes, self.design.seed)
        self.society, self._modules = blank if saved is None else snapshot.restored(*blank, saved)
        self._room, self._firsts = 0, self._modules.learners["episodes"].copy()

    def step(self, desk: Desk, rows: int, learning: bool, acting: bool) -> int:
        states = rows * (learning + acting)
        if self._room < states:
            self._room = states + ROOM
            self.society, self._modules = with_room_for_states(self.society, self._modules, self._room)
        self._room -= states
        return self._step(
            self.society, self._modules, desk, rows, learning, acting, self.design.rated_rewards
        )

    def consider(self, desk: Desk, rows: int) -> int:
        return self._consider(self.society, self._modules, desk, rows)

    def values(self) -> Floats:
        return self._modules.values.copy()

    def reason(self, agent: int, action: int, possible: Bools) -> Meme | None:
        """Of the winners that favour the action and have tried it, the one whose worth is nearest their mean."""
        modules = self._modules
        winners, value = modules.elected[modules.elected != NONE], float(modules.values[action])
        if not modules.lessons[winners].any():
            return None
        tried, worths = modules.lessons[winners, action] > 0, modules.worths[winners]
        agrees = worths[:, action] >= worths[:, possible].max(axis=1)
        chosen = winners[np.lexsort((abs(worths[:, action] - value), ~tried, ~agrees))[0]]
        verdict = Verdict(int(agrees.sum()), len(winners), value)
        return self._meme(chosen, action, verdict if len(winners) > 1 else None)

    def meme(self, index: int) -> Meme:
        """With the best of the actions that it has tried."""
        worths, tried = self._modules.worths[index], self._modules.lessons[index] > 0
        return self._meme(index, int(np.lexsort((-worths, ~tried))[0]), None)

    def _meme(self, index: int, action: int, verdict: Verdict | None) -> Meme:
        """A feature is no condition if the module does not see it, or the box holds all that was ever met."""
        agent, module = divmod(int(self.society.memes.notes[index].bank), self._config.modules)
        seen, (least, most) = self._modules.features[module], self._modules.met[agent]
        weights = np.zeros((2, len(least)))
        weights[:, seen] = weights_of(self.society, index).reshape(2, -1)
        weights[
            :, (weights[0] <= least) & (self.society.memes.pool.levels - weights[1] >= most) & self._amounts
        ] = 0
        return self._rule(index, weights.ravel(), action, self._modules.worths[index, action], verdict)

    @cached_property
    def _amounts(self) -> Bools:
        """[feature]: it is not a bit of a label, which is named by all of its bits."""
        senses = self.design.senses
        return np.repeat(
            [not isinstance(sense, Category) for sense in senses], [sense.features for sense in senses]
        )

    def modules(self, agent: int) -> list[Module]:
        society, modules, found = self.society, self._modules, []
        banks, actions = (
            society.memes.notes["bank"][: society.memes.pool.memes],
            np.arange(len(modules.values)),
        )
        for module, features in enumerate(modules.features):
            least_overlap = _least_overlap(society, modules, agent, module)
            intensities = modules.intensities[: len(features)].astype(np.float64)
            memes = np.flatnonzero(banks == agent * len(modules.features) + module)
            found.append(Module(features, intensities, least_overlap, actions, memes, modules.worths[memes]))
        return found

    def end_trial(self, desk: Desk, successes: Bools) -> None:
        config, society, modules = self._config, self.society, self._modules
        self._close_episodes(society, modules)
        if config.attention_rate > 0:
            for agent in np.flatnonzero(successes).tolist():
                if episodes := episode_rows(modules, agent, self._firsts[agent]):
                    shift_attention(society, modules, agent, np.concatenate(episodes))
        if config.shared_episodes > 0 and len(successes) > 1:
            chance = random.Random(f"{self.design.seed}/sharing {society.tally.trials}")
            self.society, self._modules = share_episodes(society, modules, self._firsts, chance)
            self._room = 0
        self._end_trial(self.society, self._modules, desk.turns, successes)
        self._firsts[:] = modules.learners["episodes"]
        if snapshot.is_crowded(self.society, self._modules):
            self._start(snapshot.pruned(self.snapshot(), config.most_memes))

    def snapshot(self) -> Snapshot:
        return snapshot.snapshot(self.society, self._modules)

    def owners_of(self, saved: Snapshot) -> dict[str, Ints]:
        return snapshot.owners_of(saved)
