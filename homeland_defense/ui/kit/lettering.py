"""Measuring, wrapping and rasterising text.

Plain Latin text is put together from cached letters, which is quick enough for figures that change in every frame.
A line with any other character goes whole to `shaping`, which is imported only then.
"""

import math
import re
import string
import unicodedata
from bisect import bisect_right
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

from homeland_defense.ui.kit.theme import Face

CAP_HEIGHT = 0.71
_SPACE = 0.26  # ems; Vollkorn's own is too narrow
_MEASURING_SIZE = 512
_MASTER_SIZE = 72  # pixels; small text is shrunk from letters of this size, so each is drawn only once
# Digits are pieces of their own, so that a changing number never needs a new picture.
_PIECES = re.compile(r"\d|\s|[^\d\s]{1,24}")
_needs_shaping = re.compile(r"[^\x00-\u017f–’“”…←↑→↓]").search


@lru_cache(maxsize=96)
def _font(face: Face, pixels: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(face.path, pixels, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=8192)
def _advance(piece: str, face: Face) -> float:
    if _needs_shaping(piece):
        from homeland_defense.ui.kit import shaping

        return shaping.advance(piece, face)
    if len(piece) > 1:
        return sum(_advance(letter, face) for letter in piece)
    return _SPACE if piece == " " else _font(face, _MEASURING_SIZE).getlength(piece) / _MEASURING_SIZE


@lru_cache(maxsize=1024)
def pieces(text: str, face: Face, spaced: bool = False) -> list[tuple[str, Face, float]]:
    """The words and digits of a line, each with its face and its width in ems."""
    if _needs_shaping(text):
        return [(text, face, _advance(text, face))]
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
    end = bisect_right(range(1, len(text) + 1), width, key=lambda n: text_width(text[:n] + "…", size, face))
    while 0 < end < len(text) and unicodedata.category(text[end]).startswith("M"):
        end -= 1  # an accent or a vowel sign stays with its letter
    return text[:end].rstrip() + "…"


@lru_cache(maxsize=512)
def wrapped(text: str, width: float, size: float, face: Face = Face.BODY) -> tuple[str, ...]:
    lines = []
    for paragraph in text.splitlines():
        line, used, plain = "", 0.0, not _needs_shaping(paragraph)
        for word in paragraph.split():
            if line:
                # The widths of plain words add up, and each word's is remembered.
                longer = f"{line} {word}"
                used = used + text_width(f" {word}", size, face) if plain else text_width(longer, size, face)
                if used <= width:
                    line = longer
                    continue
                lines.append(line)
            line = word
            while (used := text_width(line, size, face)) > width:  # a long path has no space to break at
                cut = max(1, len(shortened(line, width, size, face)) - 1)
                lines.append(line[:cut])
                line = line[cut:]
        lines.append(line)
    return tuple(lines)


@lru_cache(maxsize=4096)
def _glyph(letter: str, face: Face, pixels: float) -> tuple[Image.Image, int, int]:
    font = _font(face, pixels)
    left, top, right, bottom = map(int, font.getbbox(letter, anchor="ls"))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), letter, 255, font, anchor="ls")
    return mask, left, top


def fineness(pixels: float) -> int:
    """Steps to a pixel. Small letters must fall between pixels to be evenly spaced."""
    return 3 if pixels < _MASTER_SIZE / 2 else 1


def load_letters() -> None:
    """Draw the common letters ahead of need."""
    for face in Face:
        for letter in string.ascii_letters + string.digits + ".,:%":
            _glyph(letter, face, _MASTER_SIZE)
            _advance(letter, face)


def rasterise(piece: str, face: Face, pixels: float, steps_in: int) -> tuple[Image.Image, int, int]:
    """A piece's coverage, and the offset of its corner from the start of its baseline."""
    if _needs_shaping(piece):
        from homeland_defense.ui.kit import shaping

        return shaping.rasterise(piece, face, pixels)
    size = _MASTER_SIZE if fineness(pixels) > 1 else pixels
    zoom = size / pixels
    placed, pen = [], zoom * steps_in / fineness(pixels)
    for letter in piece:
        glyph, left, top = _glyph(letter, face, size)
        placed.append((glyph, round(pen) + left, top))
        pen += _advance(letter, face) * size
    x = math.floor(min(left for _, left, _ in placed) / zoom)
    y = math.floor(min(top for _, _, top in placed) / zoom)
    width = int(max(left + glyph.width for glyph, left, _ in placed) / zoom) + 1 - x
    height = int(max(top + glyph.height for glyph, _, top in placed) / zoom) + 1 - y
    (origin_x, spare_x), (origin_y, spare_y) = divmod(x * zoom, 1), divmod(y * zoom, 1)
    mask = Image.new("L", (int(width * zoom) + 2, int(height * zoom) + 2))
    for glyph, left, top in placed:
        mask.paste(255, (left - int(origin_x), top - int(origin_y)), glyph)
    area = spare_x, spare_y, spare_x + width * zoom, spare_y + height * zoom
    return mask.resize((width, height), Image.Resampling.HAMMING, area), x, y
