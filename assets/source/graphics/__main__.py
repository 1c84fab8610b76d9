"""Bake every sprite, or only those whose names start with one of the arguments."""

import json
import sys
from pathlib import Path

from rich.progress import track

from homeland_defense.ui.sprites import ANCHORS, file_name

from .catalogue import recipes

SPRITES = Path(__file__).parents[2] / "sprites"


def bake(prefixes: tuple[str, ...]) -> None:
    index = SPRITES / ANCHORS
    anchors = json.loads(index.read_text()) if prefixes else {}
    chosen = [(name, make) for name, make in recipes() if name.startswith(prefixes or "")]
    for name, make in track(chosen, "Baking sprites"):
        image, anchors[name] = make()
        image.save(
            SPRITES / file_name(name),
            lossless=name.startswith(("mark/", "emblem/", "sign/", "perk/")),
            quality=92,
        )
    entries = ",\n".join(f"{json.dumps(name)}: {json.dumps(anchors[name])}" for name in sorted(anchors))
    index.write_text(f"{{\n{entries}\n}}\n")


if __name__ == "__main__":
    bake(tuple(sys.argv[1:]))
