"""Whatever a ratings file, a study file or the database holds, it is refused with a message, or it can be used.

For a long run: FUZZ_EXAMPLES=5000 pytest tests/study/test_fuzzing.py
"""

import json
import shutil
from contextlib import suppress
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from homeland_defense.errors import GameError
from homeland_defense.research.study import tables
from homeland_defense.research.study.design import describe, open_study
from homeland_defense.research.study.participants import enrol, locate, participants_of
from homeland_defense.research.study.ratings_csv import COLUMNS, export_ratings, import_ratings, read_ratings
from homeland_defense.research.study.report import as_json, report_on
from homeland_defense.research.study.studies import all_studies
from homeland_defense.storage.database import database_path
from homeland_defense.storage.matches import best_scores, stars_by_level
from homeland_defense.storage.ratings import all_ratings, rated_ids
from tests.storage.test_fuzzing import fuzzed
from tests.study.made_up import person
from tests.study.test_exchange import rows_of, saved

SAMPLES = Path(__file__).with_name("samples")
WORDS = [
    *("", "0", "1", "2", "5", "-1", "1e999", "nan", "9" * 5000, "٣", "²", "1:²", "50%", "0.5", "1:30"),
    *("\0", "'", '"', "../..", "x" * 400, "İ" * 300),
    *("yes", "no", "solo", "memas-c", "escort", "observer", "caravan", "endless"),
    *("0001-01-01T00:00+23:00", "31/02/2026", "1 2 3 4 5 6"),
    *("2026-01-01 10:00 XYZ", "1 Jan 2026 10:00 +99:99"),
]
words = st.sampled_from(WORDS) | st.text(max_size=12) | st.text("0123456789-/.:, TZ+", max_size=24)
splices = st.lists(
    st.tuples(st.floats(0, 1), st.integers(0, 8), st.binary(max_size=8)), min_size=1, max_size=4
)


def spliced(contents, edits):
    for share, cut, put in edits:
        at = int(share * len(contents))
        contents = contents[:at] + put + contents[at + cut :]
    return contents


def report():
    sections = report_on(all_ratings())
    json.dumps(as_json(sections), allow_nan=False)
    return [(tables.title_of(each), tables.facts_of(each), tables.tables_of(each)) for each in sections]


def import_whole_or_not_at_all(home, path):
    shutil.rmtree(home, ignore_errors=True)
    try:
        import_ratings([path])
    except GameError:
        assert all_ratings() == []
    else:
        assert report() is not None and import_ratings([path]).added == 0


@fuzzed
@given(
    st.lists(st.tuples(st.integers(0, 6), st.integers(0, len(COLUMNS) - 1), words), min_size=1, max_size=3)
)
def test_cells_of_a_ratings_file(home, tmp_path, edits):
    rows = rows_of()
    for row, column, word in edits:
        rows[row][column] = word
    import_whole_or_not_at_all(home, saved(tmp_path / "file.csv", rows))


@fuzzed
@given(splices)
def test_bytes_of_a_ratings_file(home, tmp_path, edits):
    (tmp_path / "file.csv").write_bytes(spliced((SAMPLES / "ratings-1.csv").read_bytes(), edits))
    import_whole_or_not_at_all(home, tmp_path / "file.csv")


@fuzzed
@given(st.text() | st.text("=+-@'\";,\n\t a1"))
def test_any_comment_comes_back_from_a_file(tmp_path, comment):
    ratings = person(0, 4, 3, comment=comment)
    export_ratings(ratings, tmp_path / "file.csv", force=True)
    assert [rated for _, rated in read_ratings(tmp_path / "file.csv")] == ratings


@fuzzed
@given(
    st.dictionaries(
        st.sampled_from(["version", "task", "level", "difficulty", "minutes", "seed", "brains"]),
        words,
        max_size=2,
    ),
    st.just([]) | splices,
)
def test_a_study_file(home, tmp_path, fields, edits):
    lines = {key: {"memas-e": word} if key == "brains" else word for key, word in fields.items()}
    (tmp_path / "study.yaml").write_bytes(spliced(json.dumps(lines).encode(), edits))
    with suppress(GameError):
        study = open_study("fuzzed", tmp_path / "study.yaml")
        assert describe(study.design)["task"] in ("siege", "escort", "observer")


@fuzzed
@given(st.data())
def test_bytes_of_the_database(home, data):
    contents = bytearray((SAMPLES / "matches-1.sqlite").read_bytes())
    in_use = [place for place, byte in enumerate(contents) if byte]
    for _ in range(data.draw(st.integers(1, 4))):
        contents[data.draw(st.sampled_from(in_use))] = data.draw(st.integers(0, 255))
    uses = [report, stars_by_level, rated_ids, all_studies]
    uses += [lambda: best_scores("meadow"), lambda: participants_of("glade"), lambda: locate("BCD-000")]
    for use in [*uses, lambda: enrol("glade"), lambda: import_ratings([SAMPLES / "ratings-1.csv"])]:
        shutil.rmtree(home, ignore_errors=True)
        home.mkdir()
        database_path().write_bytes(contents)
        try:
            use()
        except GameError:
            assert contents in [path.read_bytes() for path in home.iterdir()]
