from dataclasses import asdict
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from homeland_defense.cli.options import LEVEL, SEED, Json

if TYPE_CHECKING:
    from homeland_defense.research.balance.tables import Effort

TableName = Literal[
    "habit", "siege", "escort", "ballistas", "defence", "tiers", "stalls", "campaign", "pieces", "all"
]


def balance(
    table: Annotated[TableName, typer.Argument(case_sensitive=False)] = "all",
    level: Annotated[str | None, LEVEL] = None,
    brain: Annotated[
        str | None,
        typer.Option(metavar="NAME|FILE|FILE.py:NAME", help="Raiders to measure in MeMAS-E's place."),
    ] = None,
    seeds: Annotated[
        int, typer.Option(min=1, max=1000, metavar="N", help="Warbands and drawn maps of each kind.")
    ] = 4,
    matches: Annotated[int, typer.Option(min=1, max=10**5, metavar="N", help="For each pairing.")] = 12,
    generations: Annotated[
        int, typer.Option(min=0, max=10**4, metavar="N", help="Of each search for the best fixed plan.")
    ] = 25,
    seed: Annotated[int, SEED] = 2000,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=256, metavar="N", help="Default: every core.")
    ] = None,
    json: Json = False,
) -> None:
    """Play warbands and their controls against the scripted defenders. With --level, report on that level alone."""
    from joblib import parallel_config

    from homeland_defense.cli.output import print_json, print_table, say, waiting
    from homeland_defense.research.balance import campaign, defence, habit, siege, stalls, tiers, unseen
    from homeland_defense.research.balance.tables import Effort

    if level is not None:
        _report_on(level, Effort(range(seed, seed + 1), matches, generations, brain or "memas-e"), json)
        return
    makers = {
        "habit": habit.habit_table,
        "siege": siege.siege_table,
        "escort": siege.escort_table,
        "ballistas": unseen.unseen_table,
        "defence": defence.defence_table,
        "tiers": tiers.tiers_table,
        "stalls": stalls.stalls_table,
        "campaign": campaign.campaign_table,
        "pieces": campaign.pieces_table,
    }
    effort, results = Effort(range(seed, seed + seeds), matches, generations, brain), {}
    for name in makers if table == "all" else [table]:
        with waiting(f"measuring {name}"), parallel_config(n_jobs=jobs or -1):
            made = makers[name](effort)
        results[name] = asdict(made)
        if not json:
            say(made.title)
            print_table(made.headings, made.rows)
            say("")
            print_table(
                (), [(t.measure, t.value, t.goal, "met" if t.met else "MISSED") for t in made.targets]
            )
            say("")
    if json:
        print_json(results)


def _report_on(name: str, effort: "Effort", json: bool) -> None:
    from homeland_defense.cli.output import print_json, print_table, say, waiting
    from homeland_defense.research.balance.level_report import draw_routes, report_on
    from homeland_defense.storage.levels import find_level

    level, (run,) = find_level(name), effort.runs([])
    with waiting(f"playing {level.title}"):
        report = report_on(run, level)
        names = (Path(f"{Path(name).stem}-routes{f'-{n}' if n > 1 else ''}.png") for n in count(1))
        draw_routes(run, report, picture := next(path for path in names if not path.exists()))
    if json:
        facts = {"can_be_won": report.can_be_won, "can_be_lost": report.can_be_lost, "routes": str(picture)}
        print_json(
            facts
            | {"verdicts": report.verdicts(), "defenders": {n: asdict(r) for n, r in report.results.items()}}
        )
    else:
        table = report.table()
        say(table.title)
        print_table(table.headings, table.rows)
        say("\n".join(["", *report.verdicts(), f"The raiders' routes are drawn in {picture}"]))
