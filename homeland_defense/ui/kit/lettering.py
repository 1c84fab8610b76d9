"""Measuring, wrapping and rasterising text with the shipped fonts."""

import math
import re
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

from homeland_defense.storage.folders import shipped_assets
from homeland_defense.ui.kit.theme import Face

CAP_HEIGHT = 0.71
_MEASURING_SIZE = 128
# Digits are pieces of their own, so that a changing number never needs a new picture.
_PIECES = re.compile(r"\d|\s|[^\d\s]{1,24}")


@lru_cache(maxsize=96)
def _font(face: Face, pixels: float) -> ImageFont.FreeTypeFont:
    path = shipped_assets() / "fonts" / f"{face.value}.ttf"
    return ImageFont.truetype(path, pixels, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=8192)
def _advance(piece: str, face: Face) -> float:
    return _font(face, _MEASURING_SIZE).getlength(piece) / _MEASURING_SIZE


def pieces(text: str, face: Face, spaced: bool = False) -> list[tuple[str, Face, float]]:
    """The words and digits of a line, each with its face and its width in ems."""
    found = []
    for piece in text if spaced else _PIECES.findall(text):
        # Vollkorn's old-style digits read badly as figures.
        used = Face.HEAVY if face is Face.SERIF and piece.isdigit() else face
        found.append((piece, used, _advance(piece, used) + (0.11 if spaced else 0.0)))
    return found


@lru_cache(maxsize=4096)
def text_width(text: str, size: float, face: Face = Face.BODY, spaced: bool = False) -> float:
    return size * sum(width for _, _, width in pieces(text, face, spaced))


@lru_cache(maxsize=1024)
def shortened(text: str, width: float, size: float, face: Face) -> str:
    if text_width(text, size, face) <= width:
        return text
    text = text[: int(5 * width / size)]
    while text and text_width(text + "…", size, face) > width:
        text = text[:-1]
    return text.rstrip() + "…"


@lru_cache(maxsize=512)
def wrapped(text: str, width: float, size: float, face: Face = Face.BODY) -> tuple[str, ...]:
    lines = []
    for paragraph in text.splitlines():
        line = ""
        for word in paragraph.split():
            if line and text_width(f"{line} {word}", size, face) > width:
                lines.append(line)
                line = ""
            line = f"{line} {word}".lstrip()
            while text_width(line, size, face) > width:  # a long path has no space to break at
                cut = max(1, len(shortened(line, width, size, face)) - 1)
                lines.append(line[:cut])
                line = line[cut:]
        lines.append(line)
    return tuple(lines)


def rasterise(piece: str, face: Face, pixels: float) -> tuple[Image.Image, int, int]:
    """A piece's coverage, and the offset of its corner from the start of its baseline."""
    # Oversampling keeps hinting from changing the widths that the layout counted on.
    fine = 3 if pixels < 40 else 1
    font = _font(face, pixels * fine)
    left, top, right, bottom = (edge / fine for edge in font.getbbox(piece, anchor="ls"))
    x, y = math.floor(left), math.floor(top)
    size = (max(1, math.ceil(right) - x) * fine, max(1, math.ceil(bottom) - y) * fine)
    mask = Image.new("L", size)
    ImageDraw.Draw(mask).text((-x * fine, -y * fine), piece, 255, font, anchor="ls")
    return mask.reduce(fine), x, y
