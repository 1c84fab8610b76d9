"""When towers are not what scouts take them for, do minds find out where a fixed rule cannot?"""

from homeland_defense.content.level import Level
from homeland_defense.content.rules import Difficulty, Mode
from homeland_defense.defenders.styles import Plan, Step, Style, plan_for
from homeland_defense.research.balance.grounds import guarded_gaps
from homeland_defense.research.balance.tables import MEMAS_E, Effort, SeedRun, Table, Target, means
from homeland_defense.storage import levels
from homeland_defense.training.evaluate import match_seeds

TOWERS = 12  # of `ring`
GOLD = 2500  # enough for those and their upgrades
CASES = [(place, piece) for place in ("gap", "ring") for piece in ("ballista", "decoy")]
TOLD = "scripted, with nothing hidden"  # about the most that finding out could bring


def unseen_table(effort: Effort) -> Table:
    results = means(effort.each(_measure, [MEMAS_E], Mode.SIEGE))
    names, headings = (
        dict.fromkeys(name for name, _ in results),
        [f"{piece}s in a {place}" for place, piece in CASES],
    )
    rows = [[name, *(f"{results[name, case]:.1%}" for case in CASES)] for name in names]
    leads = [100 * (results["veterans", case] - results["scripted", case]) for case in CASES]
    targets = [
        Target.at_least(f"veterans above scripted against {heading}, points", lead, 10)
        for heading, lead in zip(headings, leads, strict=True)
    ]
    return Table("Unseen changes: raids that get in", ["", *headings], rows, targets)


def _in_gap(level: Level, piece: str) -> Plan:
    """The direct gap is lined with the piece, and each of the others has one stone thrower."""
    middle, ridge = level.drawn.house[1], sorted(row for row, _ in level.plots)[len(level.plots) // 2]
    return tuple(
        Step(plot, level.rules.weapon(piece if column == middle else "stone"))
        for plot, (row, column) in enumerate(level.plots)
        if column == middle or row == ridge
    )


def _in_ring(level: Level, piece: str, seed: int) -> Plan:
    """Ballistas take the place of the arrow towers, and decoys that of the north side."""
    plan = plan_for(Style.RING, level.but(towers=("arrow", "stone")), seed)[:TOWERS]
    if piece == "ballista":
        changed = [step for step in plan if step.weapon == level.rules.weapon("arrow")]
    else:
        changed = [step for step in plan if level.plots[step.plot][0] < level.drawn.house[0]]
    return tuple(
        step._replace(weapon=level.rules.weapon(piece)) if step in changed else step for step in plan
    )


def _in_plain_view(level: Level, plan: Plan) -> Plan:
    """With no decoys, and with stone throwers, which kill the same raiders, for its ballistas."""
    ballista, decoy, stone = map(level.rules.weapon, ("ballista", "decoy", "stone"))
    return tuple(s._replace(weapon=stone) if s.weapon == ballista else s for s in plan if s.weapon != decoy)


def _measure(run: SeedRun) -> dict[tuple[str, tuple[str, str]], float]:
    meadow, results = levels.shipped(levels.DEFAULT), {}
    grounds = {
        "gap": guarded_gaps(run.seed),
        "ring": meadow.but(upgrades=True, towers=("arrow", "stone", "decoy"), gold={"start": GOLD}),
    }
    for place, piece in CASES:
        level, tiers = grounds[place], (Difficulty.VETERANS, Difficulty.WARLORDS)
        sparrings = {tier.word: run.sparring(MEMAS_E, level, tier) for tier in tiers}
        sparrings |= dict.fromkeys(("scripted", TOLD), run.sparring("scripted", level))
        for name, sparring in sparrings.items():
            matches = []
            for seed in match_seeds(run.seed, run.matches):
                plan = _in_gap(level, piece) if place == "gap" else _in_ring(level, piece, seed)
                matches.append(sparring.play(_in_plain_view(level, plan) if name == TOLD else plan, seed))
            results[name, (place, piece)] = sparring.summarise(matches).success["all"]
    return results
