from dataclasses import asdict
from typing import Annotated, Literal

import typer

from homeland_defense.cli.options import SEED, Json


def balance(
    table: Annotated[
        Literal["siege", "tiers", "ballistas", "campaign", "all"], typer.Argument(case_sensitive=False)
    ] = "all",
    seeds: Annotated[int, typer.Option(min=1, max=1000, metavar="N", help="Warbands of each kind.")] = 8,
    matches: Annotated[int, typer.Option(min=1, max=10**5, metavar="N", help="For each pairing.")] = 60,
    generations: Annotated[
        int, typer.Option(min=0, max=10**4, metavar="N", help="Of each search for the best fixed plan.")
    ] = 25,
    seed: Annotated[int, SEED] = 2000,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=256, metavar="N", help="Default: every core.")
    ] = None,
    json: Json = False,
) -> None:
    """Train warbands, play them against the scripted defenders, and set the results beside the design's targets."""
    from joblib import parallel_config

    from homeland_defense.cli.output import print_json, print_table, say, waiting
    from homeland_defense.research.balance import ballistas, campaign, siege, tiers
    from homeland_defense.research.balance.tables import Effort

    makers = {
        "siege": siege.siege_table,
        "tiers": tiers.tiers_table,
        "ballistas": ballistas.ballistas_table,
        "campaign": campaign.campaign_table,
    }
    effort, results = Effort(range(seed, seed + seeds), matches, generations), {}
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
