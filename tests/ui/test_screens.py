import re
from pathlib import Path

from homeland_defense import ui
from homeland_defense.ui.menus.title import ENTRIES
from homeland_defense.ui.screens import SCREENS


def test_the_screens_that_are_opened_by_name_are_those_in_the_table():
    source = "".join(path.read_text(encoding="utf-8") for path in Path(ui.__file__).parent.rglob("*.py"))
    opened = re.findall(r'\.open(?:er)?\(\s*"([a-z ]{3,})"', source)
    assert {*opened, *map(str.lower, ENTRIES)} == set(SCREENS)
