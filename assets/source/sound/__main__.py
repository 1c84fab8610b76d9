import wave
from pathlib import Path

import numpy as np

from assets.source.sound import music
from assets.source.sound.effects import effects
from assets.source.sound.synth import RATE, Wave, shaped

FOLDER = Path(__file__).parents[2] / "sounds"


def write(name: str, peak: float, samples: Wave) -> None:
    with wave.open(str(FOLDER / f"{name}.wav"), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(np.round(samples * (peak * 32767 / np.abs(samples).max())).astype("<i2").tobytes())


if __name__ == "__main__":
    for name, (peak, samples) in effects().items():
        write(name, peak, shaped(samples, attack=0.0005))
    write("music-menu", 0.36, music.menu())
    write("music-match", 0.3, music.match())
