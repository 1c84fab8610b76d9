from pathlib import Path
from typing import Annotated

import typer

from homeland_defense.cli.options import Json

app = typer.Typer(help="Report on ratings, and carry them between machines.", no_args_is_help=True)

Study = Annotated[str | None, typer.Option(metavar="NAME", help="Only this study.")]


@app.command()
def report(
    study: Study = None,
    json: Json = False,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE.html", help="Also write a page with plots.")
    ] = None,
) -> None:
    """Compare the opponents' ratings with each other, and with the papers'."""
    from homeland_defense.cli.output import print_json, print_table, say
    from homeland_defense.storage.ratings import all_ratings

    ratings = all_ratings(study)

    from homeland_defense.research.study import tables
    from homeland_defense.research.study.report import as_json, report_on

    sections = report_on(ratings)
    if out:
        from homeland_defense.research.study.page import write_page

        write_page(sections, out)
        say(f"Wrote {out}", stderr=True)
    if json:
        print_json(as_json(sections))
        return
    if not sections:
        say(tables.NO_RATINGS)
    for section in sections:
        title = tables.title_of(section)
        say("\n".join([title, "=" * len(title), *tables.facts_of(section)]))
        for table in tables.tables_of(section):
            say(f"\n{table.title}")
            print_table(table.headings, table.rows)
            say(table.note)
        say("")


@app.command()
def export(
    file: Annotated[Path, typer.Argument(metavar="FILE.csv")],
    study: Study = None,
    force: Annotated[bool, typer.Option("--force", help="Replace the file, whatever it holds.")] = False,
) -> None:
    """Write the ratings to a CSV file, one row for each."""
    from homeland_defense.cli.output import say
    from homeland_defense.research.study.ratings_csv import export_ratings
    from homeland_defense.storage.ratings import all_ratings

    ratings = all_ratings(study)
    export_ratings(ratings, file, force)
    say(f"Ratings written to {file}: {len(ratings):,}")


@app.command("import")
def import_(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...")],
    replace: Annotated[bool, typer.Option("--replace", help="Let the files correct stored ratings.")] = False,
    day_first: Annotated[
        bool | None,
        typer.Option("--day-first/--month-first", help="How to read 02/04/2026, if no other date shows it."),
    ] = None,
    json: Json = False,
) -> None:
    """Merge exported files into the ratings here. Importing one twice changes nothing."""
    from homeland_defense.cli.output import print_json, print_table
    from homeland_defense.research.study.ratings_csv import import_ratings

    imported = import_ratings(files, replace, day_first)
    if json:
        print_json(imported._asdict())
    else:
        labels = ("added", "replaced", "already here", "left out, as deleted here")
        print_table((), [row for row in zip(labels, imported, strict=True) if row[1] or row[0] == "added"])


@app.command()
def delete(
    code: Annotated[str, typer.Argument(metavar="CODE", help="The participant's code.")],
    study: Study = None,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Delete all that is stored here about one participant. No import brings it back, or adds it later."""
    from homeland_defense.cli.output import say
    from homeland_defense.research.study.participants import awaited, locate, withdraw

    here = locate(code, study)
    study, code = here or awaited(code, study)
    if not yes:
        deleting = f"Delete {code} from the study {study!r} for good?"
        barring = f"Nobody here has the code {code}. Leave it out of every import, for good?"
        typer.confirm(deleting if here else barring, abort=True)
    removed = withdraw(study, code)
    if here:
        say(f"Deleted {code}. Ratings removed: {removed}. Export again to take them out of an exported file.")
    else:
        say(f"Nobody here has the code {code}, so nothing was removed. Imports will leave it out.")
