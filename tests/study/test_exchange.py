import csv
import io
import re
from datetime import datetime
from pathlib import Path

import pytest

from homeland_defense.errors import GameError
from homeland_defense.research.study import csv_io
from homeland_defense.research.study.ratings_csv import COLUMNS, Imported, export_ratings, import_ratings
from homeland_defense.storage.database import database_path
from homeland_defense.storage.matches import stars_by_level
from homeland_defense.storage.ratings import all_ratings
from tests.study.made_up import people, person, rating, stored, varied

SAMPLE = Path(__file__).with_name("samples") / "ratings-1.csv"


def by_id(ratings):
    return {rated.id: rated for rated in ratings}


def rows_of(path=SAMPLE):
    return list(csv.reader(io.StringIO(path.read_text(encoding="utf-8-sig"))))


def saved(path, rows, **dialect):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, **dialect).writerows(rows)
    return path


def edited(columns, change, only=None):
    """The sample's rows, with those columns changed in every row or in one, numbered as a spreadsheet does."""
    return [
        [
            change(cell) if name in columns and number > 1 and only in (None, number) else cell
            for name, cell in zip(COLUMNS, row, strict=True)
        ]
        for number, row in enumerate(rows_of(), 1)
    ]


def dated(form):
    return edited(["played_at"], lambda cell: format(datetime.fromisoformat(cell), form))


def test_a_file_of_the_first_version_opens():
    assert import_ratings([SAMPLE]) == Imported(added=6)
    assert by_id(all_ratings()) == by_id(varied())
    assert stars_by_level() == {}


def test_machines_merge_and_importing_twice_changes_nothing(run, tmp_path):
    everyone = people()
    export_ratings(everyone[:14], tmp_path / "one.csv")
    export_ratings(everyone[10:], tmp_path / "two.csv")
    assert run("ratings import one.csv two.csv --json").json == Imported(added=24, known=4)._asdict()
    before = database_path().read_bytes()
    assert run("ratings import two.csv one.csv --json").json == Imported(known=28)._asdict()
    assert database_path().read_bytes() == before and by_id(all_ratings()) == by_id(everyone)


SHARES = ("success", "variety", "blunders", "dithering")
RESAVED = {
    "capitals": lambda: [[c.upper() for c in COLUMNS], *edited(set(COLUMNS) - {"comment"}, str.upper)[1:]],
    "spaced headings": lambda: [[f" {c.replace('_', ' ').title()} " for c in COLUMNS], *rows_of()[1:]],
    "a title and blank rows": lambda: [
        ["Pilot; room 4, March"],
        [],
        *rows_of()[:3],
        [""] * 25,
        *rows_of()[3:],
        [],
    ],
    "columns moved and added": lambda: [["note", *reversed(row), ""] for row in rows_of()],
    "two files joined": lambda: [*rows_of()[:3], ["\ufeffid", *COLUMNS[1:]], *rows_of()[3:]],
    "decimal commas": lambda: edited(SHARES, lambda cell: cell.replace(".", ",")),
    "percentages": lambda: edited(SHARES, lambda cell: cell and f"{float(cell):.2%}"),
    "formatted numbers": lambda: edited(
        ["seed", "routes", "version"], lambda cell: cell and f"{int(cell):,.2f}"
    ),
    "truth values": lambda: edited(["blind", "raiders_won"], lambda c: {"yes": "TRUE", "no": "0"}.get(c, c)),
    "NA for nothing": lambda: edited(set(COLUMNS) - {"comment"}, lambda cell: cell or "NA"),
    "day first": lambda: dated("%d/%m/%Y %H:%M"),
    "month first": lambda: dated("%m/%d/%y %I:%M %p"),
    "dotted dates": lambda: dated("%d.%m.%Y %H:%M:%S"),
    "year first": lambda: dated("%Y/%m/%d %H:%M"),
    "named months": lambda: dated("%d-%b-%Y %H:%M"),
}


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("how", RESAVED)
def test_a_resaved_file_imports_the_same(tmp_path, how, delimiter):
    import_ratings([saved(tmp_path / "resaved.csv", RESAVED[how](), delimiter=delimiter)])
    assert by_id(all_ratings()) == by_id(varied())


SPOILT = {
    "row 4: routes is '6', but it must be less than or equal to 5": lambda: edited(
        ["routes"], lambda _: "6", 4
    ),
    "row 4: routes is '3,5'": lambda: edited(["routes"], lambda _: "3,5", 4),
    "row 3: opponent is 'memas-x', but it must be one of": lambda: edited(
        ["opponent"], lambda _: "memas-x", 3
    ),
    "row 7: blind is empty": lambda: edited(["blind"], lambda _: "", 7),
    "row 2: study, design, participant and position": lambda: edited(["participant"], lambda _: "", 2),
    "row 2: played_at is '02/04/2026', but its day and month": lambda: edited(
        ["played_at"], lambda _: "02/04/2026"
    ),
    "row 5: played_at is '46106.58', but it is not a date": lambda: edited(
        ["played_at"], lambda _: "46106.58", 5
    ),
    "row 7: a newer release": lambda: edited(["version"], lambda _: "2", 7),
    "row 7: its version is not 1, so it is cut short": lambda: [*rows_of()[:6], rows_of()[6][:20]],
    "row 8: it has more cells": lambda: [*rows_of(), [*rows_of()[1], "spare"]],
    "row 8: an earlier row has the same id and another routes": lambda: [
        *rows_of(),
        edited(["routes"], lambda _: "1")[1],
    ],
    "row 8: BCD-000 has another rating": lambda: [*rows_of(), edited(["id"], lambda _: "again")[1]],
    "row 1: the column human is missing": lambda: [
        [c.replace("human", "humane") for c in COLUMNS],
        *rows_of()[1:],
    ],
    "row 1: the column id is there twice": lambda: [[*row, row[0]] for row in rows_of()],
    "no row has the headings": lambda: rows_of()[1:],
}


@pytest.mark.parametrize("cause", SPOILT)
def test_a_spoilt_file_names_cause_and_row_and_nothing_is_imported(tmp_path, cause):
    export_ratings(people(study="sound"), tmp_path / "sound.csv")
    with pytest.raises(GameError, match=rf"spoilt\.csv: {re.escape(cause)}.*Nothing was imported"):
        import_ratings([tmp_path / "sound.csv", saved(tmp_path / "spoilt.csv", SPOILT[cause]())])
    assert all_ratings() == []


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (lambda text: text.encode("cp1252"), 'line 2 is not UTF-8 text; save the file as "CSV UTF-8"'),
        (lambda text: text[: text.index("second line")].encode(), "row 2: a quotation mark"),
        (lambda text: text.encode() + b"\n" * csv_io.MOST_LINES, "50,000 lines"),
        (lambda text: bytes(csv_io.MOST_BYTES + 1), "16 MB"),
        (lambda text: text.encode() + b"ab," * 2 * 10**6, "more than 1,500,000 cells"),
        (lambda text: text.encode() + b"," * 10**6, "more than 200 cells"),
        (lambda text: (text + "".join(f"x,x,s{n}\n" for n in range(201))).encode(), "more than 200 studies"),
    ],
)
def test_a_file_that_cannot_be_read_or_is_past_a_limit(tmp_path, contents, cause):
    (tmp_path / "file.csv").write_bytes(contents(SAMPLE.read_text(encoding="utf-8-sig")))
    with pytest.raises(GameError, match=cause):
        import_ratings([tmp_path / "file.csv"])


@pytest.mark.parametrize(("option", "month"), [("--day-first", 4), ("--month-first", 2)])
def test_an_option_settles_dates_that_could_be_either_way_round(run, tmp_path, option, month):
    saved(tmp_path / "class.csv", edited(["played_at"], lambda _: "02/04/2026 10:15"))
    assert option in run("ratings import class.csv").err
    assert run(f"ratings import class.csv {option}").status == 0
    assert {rated.played_at.month for rated in all_ratings()} == {month}


def test_a_file_corrects_a_stored_rating_only_if_asked_to(run, tmp_path):
    stored(varied())
    saved(tmp_path / "redacted.csv", edited(["comment"], lambda _: "", 2))
    assert "row 2: comment differs from the stored rating" in run("ratings import redacted.csv").err
    assert run("ratings import redacted.csv --replace --json").json == Imported(replaced=1, known=5)._asdict()
    assert by_id(all_ratings())["pilot-0-memas-e"].comment == ""


@pytest.mark.parametrize(
    "text",
    [
        "=1+1",
        "+1",
        "-2",
        "@SUM(A1)",
        "'tis",
        "so;=1+1",
        'so; "=1+1',
        "so\n=1+1",
        "3/4",
        "may-2027",
        "true",
        "na",
    ],
)
def test_what_people_type_stays_text(tmp_path, text):
    ratings = person(0, 4, 3, comment=text, study=text)
    export_ratings(ratings, path := tmp_path / "out.csv")
    for delimiter in ",;":
        cells = [
            cell
            for row in csv.reader(io.StringIO(path.read_text("utf-8")), delimiter=delimiter)
            for cell in row
        ]
        assert not [cell for cell in cells if cell == text or re.match(r" *[=+\-@]", cell)]
    import_ratings([path])
    assert by_id(all_ratings()) == by_id(ratings)


def test_an_export_replaces_its_own_earlier_self_but_not_another_machines(run, tmp_path):
    stored(people()[:4])
    export_ratings([rating("theirs")], tmp_path / "theirs.csv")
    assert run("ratings export mine.csv").status == 0
    stored(people())
    assert run("ratings export mine.csv").status == 0 and len(rows_of(tmp_path / "mine.csv")) == 25
    assert "--force" in run("ratings export theirs.csv").err and len(rows_of(tmp_path / "theirs.csv")) == 2
    assert run("ratings export theirs.csv --force").status == 0


def test_a_deleted_participant_leaves_no_words_behind_and_stays_deleted(run):
    import_ratings([SAMPLE])
    assert "six letters" in run("ratings delete BCD-99 --yes").err
    assert "not in 'other'" in run("ratings delete BCD-000 --study other --yes").err
    assert "Ratings removed: 2" in run("ratings delete bcd000 --yes").out
    assert b"second line" not in database_path().read_bytes()
    assert import_ratings([SAMPLE]) == Imported(known=4, withdrawn=2)
    assert {rated.participant for rated in all_ratings()} == {"BCD-001", None}


@pytest.mark.parametrize("study", ["", "--study Pilot"])
def test_someone_who_is_deleted_before_their_ratings_arrive_is_never_added(run, tmp_path, study):
    export_ratings(people()[:4], tmp_path / "theirs.csv")
    deleted = run(f"ratings delete bcd001 --yes {study}")
    assert deleted.status == 0 and "nothing was removed" in deleted.out
    assert import_ratings([tmp_path / "theirs.csv"]) == Imported(added=2, withdrawn=2)
    assert {rated.participant for rated in all_ratings()} == {"BCD-000"}


def test_exporting_again_after_a_deletion_takes_that_person_out_of_the_file(run, tmp_path):
    stored(varied())
    run("ratings export mine.csv")
    noted = saved(tmp_path / "noted.csv", [[*row, "my note"] for row in rows_of(tmp_path / "mine.csv")])
    run("ratings delete BCD-000 --yes")
    assert run("ratings export mine.csv").status == 0
    assert len(rows_of(tmp_path / "mine.csv")) == 5 and b"BCD-000" not in (tmp_path / "mine.csv").read_bytes()
    assert "--force" in run("ratings export noted.csv").err and b"my note" in noted.read_bytes()


def test_wildcards_are_expanded_where_no_shell_has_done_so(run, tmp_path):
    (tmp_path / "room[1]").mkdir()
    for number in range(3):
        export_ratings(person(number, 4, 2), tmp_path / "room[1]" / f"machine-{number}.csv")
    assert run("ratings import room[1]/machine-*.csv --json").json["added"] == 6
    assert "laptop-*.csv" in run("ratings import laptop-*.csv").err
