"""Searching for the best fixed build order: the yardstick that reading the enemy has to beat."""

import random
from collections.abc import Callable, Sequence
from typing import TypeVar

from homeland_defense.content.level import Level
from homeland_defense.content.rule_set import Weapon
from homeland_defense.content.rules import Mode
from homeland_defense.defenders.scripted import Reader
from homeland_defense.defenders.styles import FIXED_STYLES, Plan, Step, Style, plan_for
from homeland_defense.training.evaluate import Sparring, match_seeds

LONGEST_PLAN = 24
SURVIVORS = 6
CHILDREN = 24
MATCHES = (3, 8)  # for every child, then for those that look best and the survivors
FINAL_MATCHES = 40
LONGEST_OPENING = 4
OPENING_STEPS = (0, 2, 4, 6, 8, 10, 12)
OPENING_ROUNDS = ((3, 12), (10, 3))  # the matches for each opening, and how many are kept

Tried = TypeVar("Tried", bound=Plan | Reader)


def best_plan(
    sparring: Sparring, seed: int, generations: int, starts: Sequence[Plan] = (), may_wait: bool = True
) -> Plan:
    """Evolve places, kinds, upgrades, order and timing against a warband, from the scripted plans.

    Each generation meets new matches, so a plan cannot win by fitting one seed's waves.
    """
    level, chance = sparring.level, random.Random(f"{seed}/search")
    scripted = [
        plan_for(style, level, f"{seed}/{n}")[:LONGEST_PLAN] for style in FIXED_STYLES for n in range(4)
    ]

    if level.mode == Mode.SIEGE:  # where a defender that reads the raiders ends up is a good start too
        for _ in range(SURVIVORS):
            world = sparring.play(Style.WARDEN, _search_seeds(chance, 1)[0]).world
            towers = sorted(world.towers[: world.state.towers], key=lambda tower: -tower.kills)
            scripted.append(
                tuple(Step(int(tower.plot), int(tower.weapon)) for tower in towers) or scripted[0]
            )

    def fixed(plan: Plan) -> Plan:
        return plan if may_wait else tuple(step._replace(waits=False) for step in plan)

    waiting = [tuple(step._replace(waits=True) for step in plan) for plan in scripted]
    tried = [fixed(plan) for plan in (*starts, *scripted, *waiting)]
    return _evolved(sparring, tried, lambda plan: fixed(_varied(plan, level, chance)), generations, chance)


def best_reader(sparring: Sparring, seed: int, plan: Plan, generations: int) -> Reader:
    """`warden`, with the plan for its standing towers that the same search finds, starting from a fixed plan."""
    chance, standing = random.Random(f"{seed}/reader"), tuple(step._replace(waits=False) for step in plan)
    tried = [Reader(opening=steps[:length]) for steps in (plan, standing) for length in OPENING_STEPS]

    def varied(reader: Reader) -> Reader:
        return Reader(opening=_varied(reader.opening or plan[:1], sparring.level, chance))

    return _evolved(sparring, tried, varied, generations, chance)


def best_opening(sparring: Sparring, seed: int, pieces: Sequence[Weapon], generations: int) -> Reader:
    """`warden`, with whichever of those pieces are worth placing before the first wave. It adds one at a time."""
    chance, best = random.Random(f"{seed}/opening"), Reader()
    for _ in range(min(generations, LONGEST_OPENING)):
        free = set(range(len(sparring.level.plots))) - {step.plot for step in best.opening}
        tried = [
            Reader(opening=(*best.opening, Step(plot, piece))) for plot in sorted(free) for piece in pieces
        ]
        for matches, kept in OPENING_ROUNDS:
            tried = _ranked(sparring, tried, matches, chance)[:kept]
        best, before = _ranked(sparring, [best, *tried], FINAL_MATCHES, chance)[0], best
        if best == before:
            break
    return best


def _evolved(
    sparring: Sparring,
    starts: Sequence[Tried],
    varied: Callable[[Tried], Tried],
    generations: int,
    chance: random.Random,
) -> Tried:
    survivors = _ranked(sparring, starts, MATCHES[1], chance)[:SURVIVORS]
    for _ in range(generations):
        children = [varied(chance.choice(survivors)) for _ in range(CHILDREN)]
        hopefuls = _ranked(sparring, children, MATCHES[0], chance)[:SURVIVORS]
        survivors = _ranked(sparring, [*survivors, *hopefuls], MATCHES[1], chance)[:SURVIVORS]
    return _ranked(sparring, survivors, FINAL_MATCHES, chance)[0]


def _search_seeds(chance: random.Random, matches: int) -> range:
    return match_seeds(2**32 + chance.randrange(2**30), matches)  # beyond any seed that `evaluate` takes


def _ranked(sparring: Sparring, tried: Sequence[Tried], matches: int, chance: random.Random) -> list[Tried]:
    seeds = _search_seeds(chance, matches)
    return sorted(dict.fromkeys(tried), key=lambda tactics: sparring.evaluate(tactics, seeds).intruders)


def _varied(plan: Plan, level: Level, chance: random.Random) -> Plan:
    steps, plots = list(plan), level.plots
    for _ in range(chance.choice((1, 1, 2, 3))):
        at = int(len(steps) * chance.random() * chance.random() ** 0.5)  # gold runs out before the last steps
        step, used = steps[at], {other.plot for other in steps}
        free = [plot for plot in range(len(plots)) if plot not in used] or [step.plot]
        match chance.randrange(8):
            case 0 | 1:
                row, column = plots[step.plot]
                near = [n for n, (r, c) in enumerate(plots) if max(abs(r - row), abs(c - column)) <= 1]
                swap = {step.plot: (plot := chance.choice(near)), plot: step.plot}
                steps = [other._replace(plot=swap.get(other.plot, other.plot)) for other in steps]
            case 2:
                steps[at] = step._replace(weapon=_any_weapon(level, chance))
            case 3:
                steps[at] = step._replace(waits=not step.waits)
            case 4:
                steps.insert(at, steps.pop(chance.randrange(len(steps))))
            case 5:
                steps.insert(at, Step(chance.choice(free), _any_weapon(level, chance), step.waits))
            case 6:
                steps.append(steps.pop(at))
            case 7:
                weapon = _any_weapon(level, chance)
                steps = [
                    other._replace(weapon=weapon) if other.weapon == step.weapon else other for other in steps
                ]
    return tuple(steps[:LONGEST_PLAN])


def _any_weapon(level: Level, chance: random.Random) -> Weapon:
    tower = chance.choice(level.offered)
    return chance.choice((tower, tower, *tower.upgrades)) if level.upgrades else tower
