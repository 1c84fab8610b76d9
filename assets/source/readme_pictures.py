"""Takes the README's still and its animation from the real window. It needs a display of 1600×900 or more.

Run `python -m assets.source.readme_pictures` from the project's folder. Both are seeded matches on shipped
levels against the shipped warband, so look at the result after any change to those.
"""

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import arcade
from PIL import Image, ImageDraw, ImageFont

from homeland_defense.defenders.scripted import scripted_defence
from homeland_defense.defenders.styles import Style
from homeland_defense.match.choices import choice_of
from homeland_defense.play.lineup import Lineup, faction_name
from homeland_defense.play.matches import start_match
from homeland_defense.sim.state.commands import Order
from homeland_defense.storage import levels
from homeland_defense.storage.folders import HOME_VARIABLE
from homeland_defense.ui.kit import Face, theme
from homeland_defense.ui.match.screen import MatchScreen
from homeland_defense.ui.screens import SCREENS
from homeland_defense.ui.shell.window import GameWindow

IMAGES = Path(__file__).parents[2] / "docs" / "images"
STEP = 0.1  # seconds of one update

STILL_LEVEL, STILL_SEED, STILL_SECONDS = "gatehouse", 1, 108
# Chosen for a clear story: both waves come from one side, and the first ambush kills several.
FILM_LEVEL, FILM_SEED, AMBUSH_PLOT, AMBUSH_TOWER = "fords", 42, (3, 4), "arrow"
FILM_SIZE, CAPTION_HEIGHT, FRAME_MILLISECONDS = (960, 540), 44, 120


class Studio:
    """One match in the window, whose time passes only when it is told to."""

    def __init__(
        self, window: GameWindow, level: str, seed: int, size: tuple[int, int], defender: Style | None = None
    ) -> None:
        lineup = Lineup(levels.shipped(level), seed=seed)
        self.window, self.match = window, start_match(lineup)
        if defender is not None:
            defence = scripted_defence(defender, lineup.level, seed)
            self.match.advance = partial(self.match.advance, defence=defence)  # type: ignore[method-assign]
        self.screen = MatchScreen(self.match, faction_name(lineup.opponent), lambda: None, lambda: None, None)
        window.set_size(*size)
        window.show_view(self.screen)
        self._send("on_resize", *size)
        window.flip()  # the drawing surface takes its new size at the next swap
        self._send("on_draw")

    def wait(self, seconds: float) -> None:
        for _ in range(round(seconds / STEP)):
            self._send("on_update", STEP)

    def picture(self) -> Image.Image:
        self._send("on_draw")
        return arcade.get_image().convert("RGB")

    def _send(self, event: str, *arguments: float) -> None:
        self.window.dispatch_event(event, *arguments)
        self.window.dispatch_pending_events()


def still(window: GameWindow) -> Image.Image:
    """The scripted `warden` defends, and the mind of a veteran with a clear reason for its route is open."""
    studio = Studio(window, STILL_LEVEL, STILL_SEED, (1600, 900), Style.WARDEN)
    studio.wait(STILL_SECONDS)
    crowd = studio.match.crowd()

    def lead_over_worst(raider: int) -> float:
        choice = choice_of(studio.match, raider)
        return choice.chosen.worth - min(option.worth for option in choice.options) if choice else 0.0

    own_minded = crowd.raider[crowd.copying < 0].tolist()
    veterans = (raider for raider in own_minded if not studio.match.members[raider].newcomer)
    studio.screen.session.watched = max(veterans, key=lead_over_worst)
    studio.wait(0.5)
    return studio.picture()


def ambush_twice(studio: Studio) -> Iterator[str]:
    """Plays the same trick on two waves. Yields a caption for each frame."""
    match, session = studio.match, studio.screen.session
    tower = match.level.rules.weapon(AMBUSH_TOWER)

    def film(caption: str, frames: int, seconds_each: float) -> Iterator[str]:
        for _ in range(frames):
            studio.wait(seconds_each)
            yield caption

    def spring() -> None:
        session.order(Order.CALL_WAVE)
        studio.wait(2)
        session.build(AMBUSH_PLOT, tower)

    spring()
    while not match.felled and not match.over:
        yield from film("A tower goes up after their scouts have looked.", 1, 0.5)
    yield from film("The ambush kills, and the alarm goes up.", 35, 0.2)
    session.order(Order.SELL, AMBUSH_PLOT)
    yield from film("The tower is sold, but the violet pin shows that they fear the place.", 25, 0.3)
    first = match.felled
    spring()
    yield from film("The same trick again: the next wave remembers, and goes round.", 42, 0.4)
    print(f"The first ambush felled {first}, and the second {match.felled - first}.")


def captioned(picture: Image.Image, caption: str) -> Image.Image:
    width, height = FILM_SIZE
    frame = Image.new("RGB", (width, height + CAPTION_HEIGHT), theme.PANEL)
    frame.paste(picture.resize(FILM_SIZE, Image.Resampling.LANCZOS))
    font = ImageFont.truetype(Face.SERIF.path, 23)
    ImageDraw.Draw(frame).text((width / 2, height + CAPTION_HEIGHT / 2), caption, theme.TEXT, font, "mm")
    return frame


def save_film(frames: list[Image.Image], path: Path) -> None:
    """All frames share one palette and have no dither, so that the file holds only what moves."""
    samples, (width, height) = frames[:: len(frames) // 5], frames[0].size
    strip = Image.new("RGB", (width, height * len(samples)))
    for place, sample in enumerate(samples):
        strip.paste(sample, (0, place * height))
    palette = strip.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(path, save_all=True, append_images=rest, duration=FRAME_MILLISECONDS, loop=0, optimize=True)


def main() -> None:
    with TemporaryDirectory() as home:
        os.environ[HOME_VARIABLE] = home  # the default settings, and none of yours touched
        window = GameWindow(SCREENS)
        still(window).save(IMAGES / "match.png", optimize=True)
        studio = Studio(window, FILM_LEVEL, FILM_SEED, (1280, 720))
        frames = [captioned(studio.picture(), caption) for caption in ambush_twice(studio)]
        window.close()
    save_film(frames, IMAGES / "match.gif")


if __name__ == "__main__":
    main()
