"""Do raiders ever lose their way, on maps of any size?"""

from homeland_defense.content.rules import Mode
from homeland_defense.defenders.styles import Style
from homeland_defense.research.balance.grounds import far_corners, wilds
from homeland_defense.research.balance.tables import MEMAS_E, Effort, SeedRun, Table, Target

MAPS = 4  # of each sort, for each seed
DEFENDERS = (Style.RANDOM, Style.RING, Style.WARDEN)


def stalls_table(effort: Effort) -> Table:
    runs = effort.each(_measure, [MEMAS_E], *Mode)
    shares = {sort: [share for run in runs for share in run[sort]] for sort in runs[0]}
    rows = [[sort, str(len(s)), f"{sum(s) / len(s):.2%}", f"{max(s):.2%}"] for sort, s in shares.items()]
    targets = [Target.under(f"{sort}, at worst, %", 100 * max(each), 1) for sort, each in shares.items()]
    return Table("Stalls: raids that give up or dither", ["", "maps", "mean", "worst map"], rows, targets)


def _measure(run: SeedRun) -> dict[str, list[float]]:
    seeds, run = (
        range(MAPS * run.seed, MAPS * (run.seed + 1)),
        run._replace(matches=-(-run.matches // 4)),
    )
    sorts = {
        "small sieges": [wilds(seed, sides=(7, 12)) for seed in seeds],
        "large sieges": [wilds(seed, sides=(16, 25)) for seed in seeds],
        "far corners": [far_corners()],
        "escorts": [wilds(seed, Mode.ESCORT, (9, 14)) for seed in seeds],
    }
    sparrings = {sort: [run.sparring(MEMAS_E, level) for level in grounds] for sort, grounds in sorts.items()}
    return {
        sort: [
            sum(run.evaluate(sparring, s).stalled for s in DEFENDERS) / len(DEFENDERS) for sparring in each
        ]
        for sort, each in sparrings.items()
    }
