"""Making minds that fit a Gymnasium or PettingZoo environment with discrete actions."""

import dataclasses
from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import Any

from memas_core.config import Config
from memas_core.library.design import MOST_AGENTS, MOST_FEATURES, MOST_SENSES, Agents, new_design
from memas_core.library.episodes import Task, task_of
from memas_core.library.hints import Hint, hint_of, role_of
from memas_core.library.minds import Minds, TeacherRule
from memas_core.library.spaces import senses_of
from memas_core.library.survey import SURVEY_STEPS, survey

MINDS_OF_A_KIND = 8  # where agents come and go, and the environment suggests no number


def minds_for(
    env: Any,
    agents: Agents | None = None,
    *,
    team: str | Sequence[str] | None = None,
    config: Config | None = None,
    return_scale: float | None = None,
    seed: int = 0,
    sense_names: Sequence[str] | None = None,
    action_names: Sequence[str] | None = None,
    teacher_rule: TeacherRule | None = None,
) -> Minds:
    """Blank minds that fit an environment. A little random play shows what its senses and rewards really span.

    Args:
        env: A Gymnasium environment or vector environment, or a PettingZoo one, parallel or AEC.
        agents: How many minds, or a row of attributes for each, as in `Minds`. In Gymnasium each plays its own
            episode, and the default is one for each copy of the environment. In PettingZoo there is one for each
            agent, and those whose names differ only in their number are of one kind.
        team: The PettingZoo agents to play, if not all: a name without its number, a whole name, or a list of them.
        config: The method's parameters. The default is that of `Minds`, with a discount that fits episodes that
            time out, and with the settings of the environment's `minds_hint`.
        return_scale: For the papers' mind. The default is the most that random play's rewards could add up to.
        seed: Fixes the random play, the minds' choices and the episodes that `train` plays.
        sense_names: A name for each number of an observation.
        action_names: A name for each action.
        teacher_rule: A function that chooses teachers, as in `Minds`.
    """
    task, hint = task_of(env, SURVEY_STEPS), hint_of(env)
    names = _members(task, team)
    spaces = task.spaces(names[0])
    for name in names:
        if task.spaces(name) != spaces:
            raise TypeError(f"{name} and {names[0]} have different spaces: use teams_for, or choose one team")

    most = MOST_SENSES if hint.senses_of_each_action else MOST_FEATURES
    senses, actions = list(senses_of(spaces.observations, most=most)), int(spaces.actions.n)
    sense_names = (
        hint.sense_names if sense_names is None and _fits(hint.sense_names, len(senses)) else sense_names
    )
    action_names = (
        hint.action_names if action_names is None and _fits(hint.action_names, actions) else action_names
    )
    for what, given, count in (("sense", sense_names, len(senses)), ("action", action_names, actions)):
        if given is not None and len(given) != count:
            raise ValueError(f"there are {len(given)} {what} names for {count} {what}s")
    if sense_names is not None:
        senses = [
            dataclasses.replace(sense, name=name) for sense, name in zip(senses, sense_names, strict=True)
        ]

    design = new_design(
        senses,
        actions if action_names is None else action_names,
        _attributes(task, names, hint, agents),
        config,
        return_scale,
        int(spaces.actions.start),
        seed=seed,
        **hint.model_dump(include={"rated_rewards", "senses_of_each_action", "banks"}),
        team=() if team is None else [str(name) for name in names],
        kinds=hint.kinds,
    )
    found = survey(task, names, seed)
    config = config or found.fitted_to_time_limit(design.config).but(**hint.settings)
    scale = return_scale or found.largest_return(config.discount)
    design = design.but(config=config, senses=found.scaled_senses(design), return_scale=scale)
    return Minds.from_design(design, teacher_rule=teacher_rule)


def teams_for(env: Any, **options: Any) -> dict[str, Minds]:
    """Blank minds for each team of a PettingZoo environment, by the team's name.

    A team is the agents whose names differ only in their number. If their spaces differ, each is its own team.

    Args:
        env: A PettingZoo environment, parallel or AEC.
        options: Passed to `minds_for` for each team.
    """
    task, roles = task_of(env, SURVEY_STEPS), defaultdict[str, list[Hashable]](list)
    for name in task.names:
        roles[role_of(name)].append(name)
    teams: list[str] = []
    for role, names in roles.items():
        alike = all(task.spaces(name) == task.spaces(names[0]) for name in names)
        teams += [role] if alike else map(str, names)
    return {team: minds_for(env, team=team, **options) for team in teams}


def _fits(names: Sequence[str] | None, count: int) -> bool:
    """A wrapper may have changed the spaces that a hint describes."""
    return names is not None and len(names) == count


def _members(task: Task, team: str | Sequence[str] | None) -> list[Hashable]:
    if team is None:
        return task.names
    if task.solitary:
        raise TypeError("a Gymnasium environment has no teams")
    wanted = [team] if isinstance(team, str) else list(team)
    known = {word for name in task.names for word in (str(name), role_of(name))}
    if not wanted or not known.issuperset(wanted):
        roles = ", ".join(dict.fromkeys(map(role_of, task.names)))
        raise ValueError(f"the environment has no team or agent {team!r}; its teams are {roles}")
    return [name for name in task.names if str(name) in wanted or role_of(name) in wanted]


def _attributes(task: Task, names: list[Hashable], hint: Hint, agents: Agents | None) -> Agents:
    if hint.kinds and not hasattr(agents, "__len__"):
        bodies = list(hint.kinds.values())
        count: Any = (hint.agents or MINDS_OF_A_KIND * len(bodies)) if agents is None else agents
        return [bodies[mind % len(bodies)] for mind in range(min(count, MOST_AGENTS + 1))]
    if agents is not None:
        return agents
    places = {role: place for place, role in enumerate(dict.fromkeys(map(role_of, names)))}
    return [[places[role_of(name)] / max(1, len(places) - 1)] for name in names]
