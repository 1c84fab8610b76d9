"""Training and evaluating minds in an environment."""

import random
from collections.abc import Callable, Hashable, Mapping
from typing import Any, Literal, NamedTuple, overload

import numpy as np

from memas_core.jit.records import Floats
from memas_core.library.casting import Cast
from memas_core.library.episodes import Task, task_of
from memas_core.library.minds import Minds
from memas_core.library.players import Player, Script, Scripted
from memas_core.library.progress import Progress

MOST_STEPS = 10_000  # an episode that goes on longer is treated as timed out

Teams = Mapping[str, Minds]
Opponent = Minds | Teams | Script | Literal["random"] | None


class Trial(NamedTuple):
    """What a callback is told after each trial. For several teams, each array is in a dictionary by team."""

    number: int  # of the trials that this call has finished
    earned: Any  # [agent]
    successes: (
        Any  # [agent]: the share of its episodes with "is_success", or None if the environment does not say
    )


Callback = Callable[[Trial], bool | None]


@overload
def train(minds: Minds, env: Any, trials: int, **options: Any) -> Floats: ...
@overload
def train(minds: Teams, env: Any, trials: int, **options: Any) -> dict[str, Floats]: ...
def train(  # type: ignore[misc]
    minds: Minds | Teams,
    env: Any,
    trials: int,
    *,
    against: Opponent = None,
    most_steps: int = MOST_STEPS,
    callback: Callback | None = None,
    progress: bool | None = None,
) -> Any:
    """Learn in an environment. Returns what each agent earned, as [trial, agent], with NaN where it did not play.

    Episodes are seeded by the minds' seed and the trials done, so training can stop, be saved, and go on.

    Args:
        minds: From `minds_for`, or a dictionary from `teams_for`, for which the result is a dictionary too.
        env: The environment that they were made for, or one with the same spaces.
        trials: How many. In a trial, each agent plays an episode.
        against: Who plays the PettingZoo agents that `minds` do not, without learning: other minds or teams,
            "random", or a function of an agent's name, observation and info that returns its action.
        most_steps: An episode that goes on longer is treated as timed out.
        callback: Called with a `Trial` after each. If it returns True, training stops there.
        progress: Whether long work shows how far it has come, on standard error. The default is to, on a terminal.
    """
    return _run(minds, task_of(env, most_steps), trials, None, against, callback, progress)


@overload
def evaluate(minds: Minds, env: Any, trials: int, **options: Any) -> Floats: ...
@overload
def evaluate(minds: Teams, env: Any, trials: int, **options: Any) -> dict[str, Floats]: ...
def evaluate(  # type: ignore[misc]
    minds: Minds | Teams,
    env: Any,
    trials: int,
    *,
    seed: int = 0,
    against: Opponent = None,
    most_steps: int = MOST_STEPS,
    callback: Callback | None = None,
    progress: bool | None = None,
) -> Any:
    """Like `train`, but each agent takes its best action and nothing is learned.

    Args:
        seed: Chooses the episodes, which are never those of training. The other arguments are those of `train`.
    """
    return _run(minds, task_of(env, most_steps), trials, seed, against, callback, progress)


def _run(
    minds: Minds | Teams,
    task: Task,
    trials: int,
    evaluation_seed: int | None,
    against: Opponent,
    callback: Callback | None,
    progress: bool | None,
) -> Any:
    def as_given(results: list[Any]) -> Any:
        return results[0] if isinstance(minds, Minds) else dict(zip(minds, results, strict=True))

    learning = evaluation_seed is None
    ours = [Cast(team, task, learning) for team in _teams(minds)]
    if not ours:
        raise ValueError("there are no minds: the dictionary of teams is empty")
    theirs = [Cast(team, task, False) for team in _teams(against)]
    cast_of = _cast_of(task, ours, theirs, against)
    first, earned, done = ours[0].minds, [np.zeros((trials, cast.minds.agents)) for cast in ours], 0
    with Progress(trials, progress) as shown:
        while done < trials:
            number = first.trials if learning else done
            key = (
                f"{first.design.seed}/trial {number}"
                if learning
                else f"{evaluation_seed}/evaluation {number}"
            )
            for cast in ours + theirs:
                cast.begin_trial(number)
            _play(task, ours[0].episodes, random.Random(key), cast_of, against)

            rates = [cast.success_rates() for cast in ours]
            for cast, table, rate in zip(ours, earned, rates, strict=True):
                table[done] = cast.earned()
                if learning:
                    cast.minds.end_trial(rate and [share >= 0.5 for share in rate])
            done += 1
            shown.show(done, earned[0][done - 1])
            if callback is not None:
                latest = as_given([table[done - 1].copy() for table in earned])
                if callback(Trial(done, latest, as_given([rate and np.array(rate) for rate in rates]))):
                    break
    return as_given([table[:done] for table in earned])


def _teams(minds: Any) -> list[Minds]:
    return [minds] if isinstance(minds, Minds) else list(minds.values()) if isinstance(minds, Mapping) else []


def _cast_of(task: Task, ours: list[Cast], theirs: list[Cast], against: Opponent) -> dict[Hashable, Cast]:
    """Who plays each agent. Those left out are for a script or for chance."""
    if not (theirs or callable(against) or against in (None, "random")):
        raise TypeError(f'against must be minds, teams, a function or "random", not {against!r}')
    cast_of = {name: cast for cast in ours for name in cast.places}
    if len(cast_of) < sum(len(cast.places) for cast in ours):
        raise ValueError("two of the teams play the same agent")
    if against is not None and len(cast_of) == len(task.names):
        raise ValueError(
            "the minds play every agent, which leaves none for `against`: make them with a `team`"
        )
    cast_of = {name: cast for cast in theirs for name in cast.places} | cast_of
    if (against is None or theirs) and (idle := [name for name in task.names if name not in cast_of]):
        raise ValueError(f'nobody plays {idle[0]}: pass `against`, as its minds, a function or "random"')
    return cast_of


def _play(
    task: Task, episodes: int, chance: random.Random, cast_of: dict[Hashable, Cast], against: Any
) -> None:
    def enter(name: Hashable, info: dict[str, Any]) -> Player:
        if name in cast_of:
            return cast_of[name].enter(name, info, chance)
        spaces = task.spaces(name)
        return Scripted(spaces, chance, against, name) if callable(against) else Player(spaces, chance)

    for _ in range(episodes):
        task.play(chance.getrandbits(31), enter)
