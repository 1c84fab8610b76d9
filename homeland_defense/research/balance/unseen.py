"""When towers are not what scouts take them for, do minds find out where a fixed rule cannot?"""

from homeland_defense.content.level import Level
from homeland_defense.content.rules import Difficulty, Mode
from homeland_defense.defenders.styles import Plan, Style, plan_for
from homeland_defense.research.balance.tables import MEMAS_E, Effort, SeedRun, Table, Target, means
from homeland_defense.storage import levels
from homeland_defense.training.evaluate import match_seeds

TOWERS = 12  # of `ring`
GOLD = 2500  # enough for those and their upgrades
CHANGES = ("nothing", "ballistas", "decoys")


def unseen_table(effort: Effort) -> Table:
    results = means(effort.each(_measure, [MEMAS_E], Mode.SIEGE))
    names = dict.fromkeys(name for name, _ in results)
    rows = [[name, *(f"{results[name, change]:.1%}" for change in CHANGES)] for name in names]
    leads = {
        change: 100 * (results["veterans", change] - results["scripted", change]) for change in CHANGES[1:]
    }
    targets = [
        Target.at_least(f"veterans above scripted against {key}, points", lead, 10)
        for key, lead in leads.items()
    ]
    title = "Unseen changes: raids that get past ring, with its arrow towers made ballistas or one side made decoys"
    return Table(title, ["", *CHANGES], rows, targets)


def _changed(level: Level, change: str, seed: int) -> Plan:
    plan, weapon = plan_for(Style.RING, level, seed)[:TOWERS], level.rules.weapon
    if change == "ballistas":
        return tuple(
            s._replace(weapon=weapon("ballista")) if s.weapon == weapon("arrow") else s for s in plan
        )
    north = {step for step in plan if change == "decoys" and level.plots[step.plot][0] < level.drawn.house[0]}
    return tuple(step._replace(weapon=weapon("decoy")) if step in north else step for step in plan)


def _measure(run: SeedRun) -> dict[tuple[str, str], float]:
    level = levels.shipped(levels.DEFAULT).but(upgrades=True, towers=("arrow", "stone"), gold={"start": GOLD})
    ground = level.but(towers=("arrow", "stone", "decoy"))
    sparrings = {
        tier.word: run.sparring(MEMAS_E, ground, tier) for tier in (Difficulty.VETERANS, Difficulty.WARLORDS)
    }
    sparrings["scripted"] = run.sparring("scripted", ground)
    return {
        (name, change): sparring.summarise(
            sparring.play(_changed(level, change, seed), seed) for seed in match_seeds(run.seed, run.matches)
        ).success["all"]
        for name, sparring in sparrings.items()
        for change in CHANGES
    }
