"""Makes hotkeys work under every keyboard layout.

A key that types a Latin letter stands for that letter, wherever it lies. Otherwise the keys of the digit row and
the three letter rows stand for what a US keyboard has in their place: French "é" is 2, and Russian "й" is Q.
Windows reports keys in this way itself. macOS and X11 report what the key types, or nothing.
"""

from arcade import key

_US_ROWS = ("1234567890-=", "qwertyuiop[]", "asdfghjkl;'", "zxcvbnm,./")


def _places(*rows_of_codes: range | tuple[int, ...]) -> dict[int, int]:
    rows = zip(rows_of_codes, _US_ROWS, strict=True)
    return {code: ord(typed) for codes, row in rows for code, typed in zip(codes, row, strict=True)}


# Each system's number for the place of a key, with the symbol that a US keyboard has there.
X11_PLACES = _places(range(10, 22), range(24, 36), range(38, 49), range(52, 62))
MACOS_PLACES = _places(
    (18, 19, 20, 21, 23, 22, 26, 28, 25, 29, 27, 24),
    (12, 13, 14, 15, 17, 16, 32, 34, 31, 35, 33, 30),
    (0, 1, 2, 3, 5, 4, 38, 40, 37, 41, 39),
    (6, 7, 8, 9, 11, 45, 46, 43, 47, 44),
)


def hotkey_symbol(typed: int | None, on_us_keyboard: int | None) -> int | None:
    if on_us_keyboard is None or (typed is not None and key.A <= typed <= key.Z):
        return typed
    is_ascii = typed is not None and typed < 128
    return typed if is_ascii and not chr(on_us_keyboard).isalnum() else on_us_keyboard
