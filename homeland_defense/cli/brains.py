from typing import Annotated

import typer

from homeland_defense.cli.options import Json

app = typer.Typer(help="List and inspect brains.", no_args_is_help=True)


@app.command("list")
def list_(json: Json = False) -> None:
    """List the shipped brains and your own."""
    from homeland_defense.cli.output import print_json, print_table, say
    from homeland_defense.storage.brain_index import list_brains, own_folder

    brains = list_brains()
    headings = ("name", "opponent", "trials", "raiders", "memes", "level", "shipped")
    rows = [
        (b.name, a.opponent.word, a.trials, a.raiders, a.memes, a.level, b.shipped)
        for b in brains
        if (a := b.about)
    ]
    for brain in brains:
        if brain.error:
            say(brain.error, stderr=True)
    if json:
        print_json({"brains": [dict(zip(headings, row, strict=True)) for row in rows]})
    else:
        print_table((*headings[:-1], ""), [(*row[:-1], "shipped" if row[-1] else "yours") for row in rows])
        say(f"\nYours are kept in {own_folder()}")


@app.command()
def show(
    brain: Annotated[str, typer.Argument(metavar="BRAIN", help="A name or a file.")], json: Json = False
) -> None:
    """Show how a brain was trained, and each raider's record."""
    from homeland_defense.cli.output import print_json, print_table, say
    from homeland_defense.storage.brain_index import find_brain

    path = find_brain(brain)

    from homeland_defense.storage.brains import load_brain

    loaded = load_brain(path)
    about, roll = loaded.about, loaded.warband.roll()
    facts = {"path": str(path), "opponent": about.opponent.word}
    facts |= about.model_dump(include={"raiders", "trials", "memes", "level", "defender", "seed"})
    if json:
        config = about.config.model_dump(mode="json")
        print_json(
            facts | {"config": config, "senses": about.senses, "roll": [entry._asdict() for entry in roll]}
        )
    else:
        print_table((), facts.items())
        say("")
        rows = [(e.name, e.kind, e.raids, e.wins, e.memes, e.teacher or "") for e in roll]
        print_table(("raider", "kind", "raids", "got in", "memes", "teacher"), rows)
