from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from homeland_defense.cli.options import Json
from homeland_defense.errors import GameError


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE")],
    verify: Annotated[
        bool, typer.Option("--verify", help="Play it with no display, and check its state hashes.")
    ] = False,
    export: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write it as one file that opens on any machine.")
    ] = None,
    json: Json = False,
) -> None:
    """Watch, verify or export a replay."""
    from homeland_defense.cli.output import print_json, say
    from homeland_defense.replay import replays
    from homeland_defense.replay.replay_file import read_header

    header = read_header(file)
    if export and export.exists():
        raise GameError(f"{export} exists. Choose another file.")
    lines = [replays.describe(header)]
    challenge: dict[str, object] = {}
    if verify:
        from homeland_defense.play.proof import proven_score
        from homeland_defense.replay.playback import Rerun

        for _ in (rerun := Rerun(file)).verify():
            pass
        lines.append("Verified: it plays exactly as it was recorded.")
        if proven := proven_score(rerun):
            code, score = proven
            challenge = {"challenge": code, "score": score}
            lines.append(f"It is challenge {code}, and scores {score:,}.")
    if export:
        lines.append(f"Saved {replays.export(file, export)}")
    if json:
        rating = replays.rating_for(header)
        facts = header.model_dump(include={"mode", "opponent", "seed", "ticks", "result", "fingerprint"})
        print_json(
            facts
            | challenge
            | {"level": header.level_name, "rating": rating and asdict(rating), "verified": verify}
        )
    else:
        say("\n".join(lines))
    if not (verify or export or json):
        from homeland_defense.ui import app

        app.watch(file)
