"""Text in scripts that the shipped fonts lack. These need system fonts that have them; `.ci/run` installs some."""

import numpy as np
import pytest

from homeland_defense.ui.kit import Dialog, Face, lettering, text_width
from homeland_defense.ui.menus.title import TitleScreen


def ink(text):
    picture, _, _ = lettering.rasterise(text, Face.BODY, 40, 0)
    return np.array(picture.getchannel("A").crop(picture.getbbox()), float)


@pytest.mark.parametrize("words", [("山谷", "北敵"), ("שלום", "עולם"), ("قلعة", "وادي"), ("नमक", "कलम")])
def test_the_window_draws_letters_where_boxes_would_all_look_alike(game, words):
    game.show(TitleScreen())
    pictures = set()
    for word in words:
        game.screen.ask(Dialog(word, ""))
        pictures.add(game.picture().tobytes())
    assert len(pictures) == 2


def test_letters_join_as_their_scripts_require():
    for joined, apart in (("بببب", "بببب".replace("", "\u200c")), ("क्ष", "क्\u200cष")):
        assert text_width(joined, 20) < 0.8 * text_width(apart, 20)


def test_hebrew_runs_from_right_to_left_and_ends_with_its_full_stop_on_the_left():
    drawn = ink("לשש.")  # only its first letter is tall
    top = drawn[: len(drawn) // 8].sum(axis=0)
    assert top.argmax() > 0.7 * len(top)
    assert drawn[: len(drawn) // 2, :3].sum() == 0


def test_an_accent_typed_apart_looks_like_one_typed_whole():
    assert np.array_equal(ink("Д cafe\u0301"), ink("Д café"))


def test_a_long_line_without_spaces_wraps_whole_and_keeps_vowel_signs_with_their_letters():
    text = "山谷कि" * 40
    lines = lettering.wrapped(text, 200, 16)
    assert "".join(lines) == text
    assert all(text_width(line, 16) <= 200 and line[0] != "ि" for line in lines)
