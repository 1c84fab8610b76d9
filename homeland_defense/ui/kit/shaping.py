"""Lines in any script. Skia shapes them, orders them, and takes from the system's fonts what ours lack."""

import math
from functools import cache, lru_cache
from typing import Any

import skia
from PIL import Image
from skia import textlayout

from homeland_defense.ui.kit.theme import Face

_MEASURING_SIZE = 128
_UNLIMITED = 1e6  # a width at which no line wraps


@cache
def _system_fonts() -> Any:
    return skia.FontMgr.RefDefault()


@cache
def _unicode() -> Any:
    return skia.Unicodes.ICU.Make()


@cache
def _shipped(face: Face) -> Any:
    return _system_fonts().makeFromData(skia.Data.MakeWithCopy(face.path.read_bytes()))


@lru_cache(maxsize=4096)
def _fallback(letter: str, face: Face) -> Any:
    """The system's typeface for a letter that the face lacks, or None."""
    if _shipped(face).unicharToGlyph(ord(letter)):
        return None
    style = skia.FontStyle.Normal() if face is Face.BODY else skia.FontStyle.Bold()
    return _system_fonts().matchFamilyStyleCharacter("", style, [], ord(letter))


def _laid_out(text: str, face: Face, pixels: float) -> Any:
    fallbacks = filter(None, (_fallback(letter, face) for letter in text))
    typefaces = {face.value: _shipped(face)} | {each.getFamilyName(): each for each in fallbacks}
    provider, fonts = textlayout.TypefaceFontProvider(), textlayout.FontCollection()
    for name, typeface in typefaces.items():
        provider.registerTypeface(typeface, name)
    fonts.setDefaultFontManager(provider)
    style, paragraph_style = textlayout.TextStyle(), textlayout.ParagraphStyle()
    style.setFontFamilies(list(typefaces))
    style.setFontSize(pixels)
    style.setColor(skia.ColorWHITE)
    paragraph_style.setTextStyle(style)
    builder = textlayout.ParagraphBuilder.make(paragraph_style, fonts, _unicode())
    builder.addText(
        f"\u2068{text}\u2069"
    )  # between these marks, a line runs the way that its first letter does
    paragraph = builder.Build()
    paragraph.layout(_UNLIMITED)
    return paragraph


def advance(text: str, face: Face) -> float:
    """In ems."""
    return float(_laid_out(text, face, _MEASURING_SIZE).MaxIntrinsicWidth) / _MEASURING_SIZE


def rasterise(text: str, face: Face, pixels: float) -> tuple[Image.Image, int, int]:
    """White letters, and the offset of their corner from the start of their baseline."""
    # Drawn large and shrunk, since hinting at a small size would change the width that was measured.
    zoom = max(1, min(4, int(_MEASURING_SIZE / pixels)))
    paragraph, margin = _laid_out(text, face, pixels * zoom), math.ceil(pixels / 3)
    rise = math.ceil(paragraph.AlphabeticBaseline / zoom) + margin
    width = math.ceil(paragraph.MaxIntrinsicWidth / zoom) + 2 * margin
    height = math.ceil(paragraph.Height / zoom) + 2 * margin
    surface = skia.Surface(width * zoom, height * zoom)
    paragraph.paint(surface.getCanvas(), margin * zoom, rise * zoom - paragraph.AlphabeticBaseline)
    drawn = surface.toarray(colorType=skia.kRGBA_8888_ColorType, alphaType=skia.kUnpremul_AlphaType)
    return Image.fromarray(drawn).resize((width, height), Image.Resampling.HAMMING), -margin, -rise
