from typing import Annotated

import typer

app = typer.Typer(help="List and check levels.", no_args_is_help=True)


@app.command("list")
def list_() -> None:
    """List the shipped levels and your own."""
    from homeland_defense.cli.output import print_table, say
    from homeland_defense.storage import levels

    own = levels.own_levels()
    playable = [*map(levels.shipped, levels.SHIPPED), *(listed.level for listed in own if listed.level)]
    rows = [(level.name, level.title, level.summary) for level in playable]
    print_table(("name", "title", ""), rows)
    say(f"\nPut your own in {levels.own_folder()}")
    for listed in own:
        if listed.error:
            say(listed.error, stderr=True)


@app.command()
def check(file: Annotated[str, typer.Argument(metavar="FILE", help="A level's file or name.")]) -> None:
    """Report a level's mistakes, each with its line."""
    from homeland_defense.cli.output import say
    from homeland_defense.content.losing import why_it_cannot_be_lost
    from homeland_defense.errors import GameError
    from homeland_defense.storage.levels import find_level

    level = find_level(file)
    if cause := why_it_cannot_be_lost(level):
        raise GameError(f"{level.title} cannot be lost: {cause}.")
    entries = ", ".join(f"{entry} {level.drawn.entry_name(entry)}" for entry in level.drawn.entries)
    say(f"{level.title} can be played: {level.summary}; {len(level.plots)} plots; entries {entries}.")
