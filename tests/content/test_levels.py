import codecs

import pytest

from homeland_defense.content.drawn_map import read_map
from homeland_defense.content.faults import Faults
from homeland_defense.content.losing import why_it_cannot_be_lost
from homeland_defense.errors import GameError
from homeland_defense.storage.levels import read_level
from tests.manual import examples
from tests.storage.playing import GLADE, LANE, level_from

MISTAKEN = """\
title: Marsh
intruder: 50
title: Fen
gold: {strat: 100, bounty: lots}
map: |

  1 ~ . . . . .
  ~ ~ . . . . .
  . . , , , . . .
  . . , H , . 2
  . . , , , x .
  . . . . . . .
waves:
  - raiders: 0
  - {entries: 2, gap: 30}
"""


@pytest.fixture
def read(tmp_path):
    def read(contents):
        (tmp_path / "level.yaml").write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return read_level(tmp_path / "level.yaml")

    return read


def mistakes(read, text):
    with pytest.raises(GameError) as refused:
        read(text)
    return str(refused.value).splitlines()[1:]


def meaning(level):
    return level.model_dump(exclude={"map"}), level.terrain.tolist(), level.drawn.entries


@pytest.mark.parametrize(
    "saved",
    [
        codecs.BOM_UTF8 + GLADE.replace("\n", "\r\n").encode(),
        GLADE.replace("\n", "\r\n").encode("utf-16"),
        GLADE.upper().replace("GLADE", "Glade"),
        GLADE.replace("H", "h").replace("first_wave", "First wave").replace("per_minute", "per-minute"),
        GLADE.replace("\n", "  \n\n").replace(": ", " :   "),
        GLADE.replace("\n", "\t\n").replace(": ", ":\t").replace("\n  ", "\n\t"),
        GLADE.replace(", . , H , . 2", "  ,.,H,. 2"),
        GLADE.rstrip().replace(": ", ":\xa0"),
    ],
    ids=["notepad", "utf-16", "upper", "typed keys", "spaces", "tabs", "map spacing", "pasted"],
)
def test_a_level_as_people_save_it_means_the_same(read, saved):
    assert meaning(read(saved)) == meaning(read(GLADE))


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_every_mistake_is_reported_at_once_with_its_line(read, ending):
    expected = [
        (2, "did you mean intruders?"),
        (3, "title is given twice"),
        (4, "bounty: expected a whole number"),
        (4, "did you mean start?"),
        (7, "the house cannot be reached from entry 1"),
        (9, "row 3 has 8 plots, where the others have 7"),
        (11, "'X'"),
        (14, "raiders"),
        (15, "entries: expected a list"),
    ]
    found = mistakes(read, MISTAKEN.replace("\n", ending))
    assert len(found) == len(expected), found
    for told, (line, cause) in zip(found, expected, strict=True):
        assert told.startswith(f"line {line}: ") and cause in told


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("H", ".", 5, "one house"),
        (", , , , , , ,", ", , , H , , ,", 12, "one house (H), not 2"),
        (", H ,", "~ H ,", 9, "yard"),
        (", H ,", "3 H ,", 9, "entry 3 lies in the yard"),
        ("repeat: 3", "entries: [7]", 15, "entry 7 is not on the map"),
        ("repeat: 3", "villagers: 3", 15, "mode: escort"),
        ("map: |", "map: >", 5, "map: |"),
        ("title: Glade\n", "", 1, "title is missing"),
        ("title: Glade", "title: Glade\nversion: 99", 2, "newer release"),
        ("first_wave: 3", "first_wave: nan", 13, "first_wave"),
        ("first_wave: 3", " first_wave: [", 13, ""),
    ],
)
def test_one_mistake_gives_one_message(read, old, new, line, cause):
    (told,) = mistakes(read, GLADE.replace(old, new))
    assert told.startswith(f"line {line}: ") and cause in told


def test_an_escorts_mistakes_are_reported_together(read):
    text = LANE.replace("captives: 6", "captive: 6\nendless: yes") + "  - {raiders: 2, entries: [5]}\n"
    lines = [told.split(":")[0] for told in mistakes(read, text)]
    assert lines == ["line 3", "line 4", "line 16", "line 18", "line 18"]


def test_a_house_at_the_edge_is_refused(read):
    edge = GLADE.replace("H", ",").replace(", , , , , , ,", ", , , , , , H")
    assert "room for its yard" in mistakes(read, edge)[0]


def test_a_tag_is_only_text(read):
    level = read(GLADE.replace("Glade", "!!python/name:os.getcwd harmless"))
    assert level.title == "harmless"


def test_the_levels_in_the_manual_can_be_played():
    shown = [level_from(text) for page in ("levels.md", "rules.md") for text in examples(page, "yaml")]
    assert [level.mode.word for level in shown] == ["siege", "escort", "siege"]
    assert not any(map(why_it_cannot_be_lost, shown))


def test_fords_and_bridges_are_crossed_but_walls_are_not_and_none_lies_in_the_yard():
    drawing = ".,~,,,\n,,~,,,\n1,{},H,\n,,~,{},\n,,~,,,"
    for crossing in "-=":
        assert read_map(drawing.format(crossing, ",")).entries
    with pytest.raises(Faults, match="cannot be reached"):
        read_map(drawing.format("#", ","))
    for mark in "-=#":
        with pytest.raises(Faults, match="its yard"):
            read_map(drawing.format("=", mark))
