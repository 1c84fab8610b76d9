"""Can each siege of the campaign be won, only with some thought, and is every piece needed somewhere?"""

from joblib import Parallel, delayed

from homeland_defense.content.rules import Mode, Role
from homeland_defense.research.balance.level_report import LevelReport, report_on
from homeland_defense.research.balance.plan_search import best_opening
from homeland_defense.research.balance.tables import (
    MEMAS_E,
    Effort,
    SeedRun,
    Table,
    Target,
    intruders_and_wins,
    ratio,
)
from homeland_defense.storage import levels

# Where each piece should be missed most.
NEEDED_AT = {
    "arrow": "steppe",
    "stone": "crossroads",
    "fire": "quarry",
    "hive": "lakeside",
    "palisade": "pass",
    "decoy": "causeway",
    "trap": "quarry",
    "archers": "crossroads",
}


def campaign_table(effort: Effort) -> Table:
    run = effort.runs([MEMAS_E], Mode.SIEGE)[0]
    reports: list[LevelReport] = Parallel()(
        delayed(report_on)(run, levels.shipped(n)) for n in levels.CAMPAIGN
    )
    rows = [
        [
            r.level.name,
            f"{r.level.intruders} of {r.level.raids}",
            *map(intruders_and_wins, r.results.values()),
        ]
        for r in reports
    ]
    falls = max(report.level.intruders / report.level.raids for report in reports)
    three_stars = max(r.level.intruders * r.level.stars[1] / r.level.raids for r in reports)
    targets = [
        Target.at_least(
            "sieges that a scripted defender mostly wins", sum(r.can_be_won for r in reports), len(rows)
        ),
        Target.at_least(
            "sieges that are lost by building nothing", sum(r.can_be_lost for r in reports), len(rows)
        ),
        Target.under(
            "later sieges where a plan left alone earns three stars",
            sum(r.is_trivial for r in reports[1:]),
            1,
        ),
        Target.under("the most of its raiders that a house withstands, %", 100 * falls, 33.4),
        Target.under("the most that three stars allow, %", three_stars, 10),
    ]
    return Table(
        "Campaign: intruders (defender wins) of memas-e", ["", "falls at", *reports[0].results], rows, targets
    )


def pieces_table(effort: Effort) -> Table:
    run = effort.runs([MEMAS_E], Mode.SIEGE)[0]
    cases = list(
        dict.fromkeys((name, left_out) for piece, name in NEEDED_AT.items() for left_out in ("", piece))
    )
    found = dict(zip(cases, Parallel()(delayed(_intruders)(run, *case) for case in cases), strict=True))
    rows, targets = [], []
    for piece, name in NEEDED_AT.items():
        rows.append([piece, name, f"{found[name, '']:.1f}", f"{found[name, piece]:.1f}"])
        worse = 100 * (ratio(found[name, piece], found[name, ""]) - 1)
        targets.append(Target.at_least(f"more intruders on {name} without {piece}, %", worse, 10))
    title = "Pieces: intruders against warden, with the best opening found for it"
    return Table(title, ["", "siege", "with it", "without it"], rows, targets)


def _intruders(run: SeedRun, name: str, left_out: str) -> float:
    level = levels.shipped(name)
    level = level.but(towers=[tower for tower in level.towers if tower != left_out])
    sparring, pieces = (
        run.sparring(MEMAS_E, level),
        [w for w in level.offered if w.arms.role in (Role.PALISADE, Role.DECOY)],
    )
    warden = best_opening(sparring, run.seed, pieces, run.generations)
    return run._replace(matches=5 * run.matches).evaluate(sparring, warden).intruders
