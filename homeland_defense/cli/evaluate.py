from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal

import typer

from homeland_defense.cli.options import DEFENDERS, LEVEL, SEED, Json

MOST_WAVES_SHOWN = 20


def evaluate(
    brain: Annotated[
        str,
        typer.Option(
            metavar="NAME|FILE|FILE.py:NAME",
            help="A brain, memas-e, memas-c, a control (rush, scripted or untrained), or your own code.",
        ),
    ],
    level: Annotated[str, LEVEL] = "meadow",
    defender: Annotated[
        str, typer.Option(metavar="NAME|FILE.py:NAME", help=f"{DEFENDERS}, or your own code.")
    ] = "random",
    difficulty: Annotated[
        Literal["recruits", "veterans", "warlords"], typer.Option(case_sensitive=False)
    ] = "veterans",
    matches: Annotated[int, typer.Option(min=1, max=10**6, metavar="N")] = 50,
    seed: Annotated[int, SEED] = 0,
    record: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write each match's replay there.")
    ] = None,
    remember: Annotated[
        bool, typer.Option("--remember", help="Each match goes on from the last, as against a rival.")
    ] = False,
    json: Json = False,
) -> None:
    """Play a brain against a scripted defender, each match to the end of its waves."""
    from homeland_defense.cli.output import print_json, print_table, progress_bar
    from homeland_defense.storage.levels import find_level

    where = find_level(level)

    from homeland_defense.content.rules import Difficulty, Mode
    from homeland_defense.outside.code import load_if_code
    from homeland_defense.play.lineup import Lineup
    from homeland_defense.play.recording import record_match
    from homeland_defense.training.evaluate import match_seeds, tactics_named
    from homeland_defense.training.opponents import sparring_for

    load_if_code(brain)
    style, sparring = tactics_named(defender), sparring_for(brain, where, Difficulty.named(difficulty))
    with progress_bar() as bar:
        seeds = bar.track(match_seeds(seed, matches), description="matches")
        if record is None:
            result = sparring.evaluate(style, seeds, remember)
        else:
            opponent = sparring.warband.opponent
            lineups = (Lineup(where, opponent, brain, False, Difficulty.named(difficulty), n) for n in seeds)
            result = sparring.summarise(
                (record_match(sparring, style, lineup, record) for lineup in lineups), remember
            )
    if json:
        print_json(asdict(result))
        return
    success, escort = result.success, where.mode == Mode.ESCORT
    losses, limit = ("caught", "the escort fails") if escort else ("intruders", "the house falls")
    kinds = ", ".join(f"{kind.word} {success[kind.word]:.1%}" for kind in where.kinds)
    rows = [
        ("matches", f"{result.matches} against {defender} on {where.name}"),
        ("raids", f"{result.raids:.1f} a match"),
        (losses, f"{result.intruders:.1f} a match; {limit} at {where.intruders}"),
        ("defender wins", f"{result.defender_wins:.0%} of matches"),
        ("success", f"{success['all']:.1%} of {'villagers' if escort else 'raids'} ({kinds})"),
        ("by wave", " ".join(f"{share:.0%}" for share in result.by_wave[:MOST_WAVES_SHOWN])),
        ("ambushes", f"{result.ambush_kills:.1%} of kills"),
        ("stalled", f"{result.stalled:.1%} of raids"),
        ("imitated", f"{result.imitated:.1%} of steps"),
    ]
    print_table((), rows)
