"""Does it pay to read the raiders and to use their fear, and do standing towers still matter?"""

import numpy as np

from homeland_defense.content.rules import Mode
from homeland_defense.defenders import scripted
from homeland_defense.defenders.styles import Style
from homeland_defense.research.balance.grounds import wilds
from homeland_defense.research.balance.plan_search import best_plan, best_reader
from homeland_defense.research.balance.tables import MEMAS_E, Effort, SeedRun, Table, Target, means, ratio
from homeland_defense.sim.state.field import NONE
from homeland_defense.sim.state.world import World
from homeland_defense.storage import levels
from homeland_defense.training.evaluate import Sparring, Tactics, defence_for, match_seeds

BEST, HEEDLESS, CANDID, SEARCHED = (
    "warden with a searched plan",
    "the same, heedless of their fear",
    "the same, if no fear is ever empty",
    "the best fixed plan found",
)


def defence_table(effort: Effort) -> Table:
    results = means(effort.each(_measure, [MEMAS_E], Mode.SIEGE))
    rows = [
        [name, f"{intruders:.0f}", f"{wins:.0%}", f"{ratio(ambushed, felled):.0%}" if felled else ""]
        for name, (intruders, wins, ambushed, felled) in results.items()
    ]
    intruders, _, ambushed, felled = results[BEST]
    fewer = {name: 100 * (1 - ratio(intruders, results[name][0])) for name in (SEARCHED, HEEDLESS, CANDID)}
    targets = [
        Target.between("ambushes' share of the kills in its wins, %", 100 * ratio(ambushed, felled), 30, 60),
        Target.at_least("its intruders below the best fixed plan's, %", fewer[SEARCHED], 25),
        Target.at_least("its intruders below its own when heedless of fear, %", fewer[HEEDLESS], 10),
        Target.at_least("its intruders below its own if no fear is ever empty, %", fewer[CANDID], 10),
    ]
    title = "Defence against memas-e, on meadow and on drawn maps"
    return Table(title, ["", "intruders", "wins", "ambushes' share of kills, in wins"], rows, targets)


def _measure(run: SeedRun) -> dict[str, np.ndarray]:
    """Intruders and wins; and in the matches won, the kills by ambush and all kills."""
    runs = []
    for level in levels.shipped(levels.DEFAULT), wilds(run.seed):
        sparring = run.sparring(MEMAS_E, level)
        plan = best_plan(sparring, run.seed, run.generations)
        best = best_reader(sparring, run.seed, plan, run.generations // 2)
        defenders: dict[str, Tactics] = {BEST: best, HEEDLESS: best._replace(habits=scripted.HEEDLESS)}
        defenders |= {"warden": Style.WARDEN, "counter": Style.COUNTER, SEARCHED: plan}
        for seed in match_seeds(run.seed, 4 * run.matches):
            worlds = {name: sparring.play(tactics, seed).world for name, tactics in defenders.items()}
            worlds[CANDID] = _with_no_empty_fear(sparring, best, seed)
            won = {name: world.state.intruders < level.intruders for name, world in worlds.items()}
            runs.append(
                {
                    name: [
                        w.state.intruders,
                        *np.multiply(won[name], [1, w.by_wave["ambushed"].sum(), w.state.felled]),
                    ]
                    for name, w in worlds.items()
                }
            )
    return means(runs)


def _with_no_empty_fear(sparring: Sparring, tactics: Tactics, seed: int) -> World:
    """A match in which every raider knows at once when a feared plot has been cleared."""
    match, defence = sparring.setup.new_match(seed), defence_for(tactics, sparring.level, seed)
    match.world.state.plays_on, steering = True, sparring.steering()
    while not match.world.state.over:
        match = sparring.setup.play(
            match, match.world.state.tick + scripted.REACTION_TICKS, defence, steering
        )
        dread = match.world.beliefs["dread"]
        dread[(dread > 0) & (match.world.slots == NONE)] = 0
    return match.world
