"""CSV as spreadsheets write it and read it back: finding the table, keeping text as text, reading dates."""

import csv
import io
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from pathlib import Path

from dateutil import parser

MOST_BYTES = 16 * 1024 * 1024
MOST_LINES = 50_000
MOST_CELLS = 1_500_000
MOST_COLUMNS = 200
MISSING = ("", "na", "n/a", "#n/a", "nan", "null", "none", "-")  # as statistics programs write an empty cell

_HEADING_WITHIN = 16_384  # letters
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_NOT_TEXT = re.compile(rf"[\W\d_]|(true|false)$|{_MONTH}[\W\d]+$", re.IGNORECASE)
# Where the list separator is a semicolon, a spreadsheet starts a new cell at each of these.
_BREAK = r"(?<=[;\n])"
_DAY_AND_MONTH = re.compile(r"(\d\d?)([/.-]) ?(\d\d?)\2 ?\d")


class RowError(ValueError):
    def __init__(self, row: int, cause: str) -> None:
        super().__init__(f"row {row}: {cause}")


def as_text(text: str) -> str:
    """With an apostrophe wherever a spreadsheet would find a formula, a number or a date."""
    guarded = re.sub(rf"""{_BREAK}(?=[ "]*[=+\-@'])""", "'", text)
    return f"'{guarded}" if text and (_NOT_TEXT.match(text) or text.lower() in MISSING) else guarded


def from_text(cell: str) -> str:
    return re.sub(f"{_BREAK}'", "", cell.removeprefix("'"))


def sheet_of(rows: Iterable[Sequence[object]]) -> bytes:
    """The byte-order mark tells Excel that it is UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def read_sheet(path: Path, columns: Sequence[str]) -> list[tuple[int, dict[str, str]]]:
    """Each row's number, as a spreadsheet shows it, and its cells. Raises OSError or ValueError.

    Whatever stands above the headings is passed over, as are blank rows and columns of the reader's own.
    """
    text = _text_of(path)
    delimiter = max(",;\t|", key=lambda mark: _most_headings(text[:_HEADING_WITHIN], mark, columns))
    # One row of them would fill the memory before it could be measured.
    if text.count(delimiter) > MOST_CELLS:
        raise ValueError(f"it has more than {MOST_CELLS:,} cells")
    headings: list[str] = []
    found = []
    for number, cells in _rows(text, delimiter):
        if _names_columns(cells, columns):
            headings = _checked(number, cells, columns)
        elif headings:
            if any(cells[len(headings) :]):
                raise RowError(number, "it has more cells than there are headings")
            row = dict(zip(headings, cells, strict=False))
            found.append((number, {column: row.get(column, "") for column in columns}))
    if not headings:
        raise ValueError(f"no row has the headings of an exported file ({', '.join(columns[:4])} and so on)")
    return found


def _text_of(path: Path) -> str:
    if path.exists() and not path.is_file():
        raise ValueError("it is not a file")
    with path.open("rb") as file:
        contents = file.read(MOST_BYTES + 1)
    if len(contents) > MOST_BYTES or max(contents.count(b"\n"), contents.count(b"\r")) > MOST_LINES:
        raise ValueError(f"it has more than {MOST_BYTES >> 20} MB or {MOST_LINES:,} lines")
    try:
        return contents.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = contents.count(b"\n", 0, error.start) + 1
        raise ValueError(f'line {line} is not UTF-8 text; save the file as "CSV UTF-8"') from None


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    number = 0
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    try:
        for number, cells in enumerate(reader, 1):
            if len(cells) > MOST_COLUMNS:
                raise RowError(number, f"it has more than {MOST_COLUMNS} cells")
            if "".join(cells).strip():
                yield number, [cell.strip() for cell in cells]
    except csv.Error as error:
        raise RowError(
            number + 1, f"a quotation mark is out of place, or a cell is too long ({error})"
        ) from None


def _key(heading: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", heading.lower()))


def _most_headings(text: str, delimiter: str, columns: Sequence[str]) -> int:
    counts = (len({*map(_key, line.split(delimiter))} & {*columns}) for line in text.splitlines())
    return max(counts, default=0)


def _names_columns(cells: list[str], columns: Sequence[str]) -> bool:
    """Headings may come again further down, where files have been joined."""
    named = {cell.lower() for cell in cells}.intersection(columns)
    return 3 * len(named) > len(columns)


def _checked(number: int, cells: list[str], columns: Sequence[str]) -> list[str]:
    headings = [_key(cell) for cell in cells]
    for column in columns:
        if (count := headings.count(column)) != 1:
            raise RowError(number, f"the column {column} is {'there twice' if count else 'missing'}")
    return headings


def read_number(cell: str) -> str | float:
    """For quantities under a thousand, in which a comma can only be a decimal one."""
    cell = cell.replace(",", ".").replace(" ", "")
    return float(cell[:-1]) / 100 if re.fullmatch(r"\d{1,3}(\.\d+)?%", cell) else cell


def read_whole_number(cell: str) -> str:
    cell = re.sub(r"[.,]00?$", "", cell)
    return re.sub(r"\D", "", cell) if re.fullmatch(r"\d{1,3}([.,'’\s]\d{3})+", cell) else cell


class Dates:
    """Reads one column of dates. Whether 02/01 is in January or February, the user or another cell must tell."""

    def __init__(self, cells: Iterable[str], day_first: bool | None = None) -> None:
        pairs = [(int(found[1]), int(found[3])) for cell in cells if (found := _DAY_AND_MONTH.match(cell))]
        orders = {first > 12 for first, second in pairs if max(first, second) > 12}
        self._day_first = orders.pop() if len(orders) == 1 else day_first

    def read(self, cell: str) -> datetime:
        """Raises ValueError."""
        if found := _DAY_AND_MONTH.match(cell):
            first, second, dotted = int(found[1]), int(found[3]), found[2] == "."
            if self._day_first is None and not dotted and first != second and max(first, second) <= 12:
                raise ValueError(
                    "its day and month could be either way round; add --day-first or --month-first"
                )
            return _parse(cell, dotted if self._day_first is None else self._day_first)
        try:
            return datetime.fromisoformat(cell)
        except ValueError:
            return _parse(cell, day_first=False)


def _parse(cell: str, day_first: bool) -> datetime:
    try:
        if len(cell) > 60 or len(re.findall(r"[^\W_]+", cell)) < 3:
            raise ValueError
        with warnings.catch_warnings(action="error"):  # of a time zone that it would ignore
            return parser.parse(cell, dayfirst=day_first, default=datetime.min)
    except (ValueError, ArithmeticError, Warning):
        raise ValueError("it is not a date; write it year-month-day") from None
