"""Frames of the real window at 1280×720, with sound and recording on. It needs a display."""

import random
import resource
import time
from functools import partial

import numpy as np
import pyglet

from homeland_defense.content.rules import Difficulty, ticks
from homeland_defense.defenders.scripted import scripted_defence
from homeland_defense.defenders.styles import Style
from homeland_defense.match.match import Match
from homeland_defense.play.lineup import Lineup
from homeland_defense.play.recording import Recorder
from homeland_defense.replay.playback import CHECK_TICKS
from homeland_defense.storage import levels
from tests.benchmarks.growth import open_level
from tests.benchmarks.measuring import SEED, Row, duration, figure, megabytes

FRAME = 1 / 60
LONGEST = 0.033


class Player:
    """Runs frames as fast as they will go, and times each."""

    def __init__(self):
        from arcade.gl.backends.opengl.vertex_array import OpenGLVertexArray

        from homeland_defense.ui.screens import SCREENS
        from homeland_defense.ui.shell.window import GameWindow

        self.window = window = GameWindow(SCREENS)
        window.seed, self._in_driver = SEED, 0.0
        window.set_vsync(False)
        # On software GL these calls do the graphics card's work, which is not the game's own.
        OpenGLVertexArray.render = self._apart(OpenGLVertexArray.render)
        pyglet.gl.glBlitFramebuffer = self._apart(pyglet.gl.glBlitFramebuffer)

    def _apart(self, call):
        def timed(*arguments, **options):
            start = time.thread_time()
            call(*arguments, **options)
            self._in_driver += time.thread_time() - start

        return timed

    def send(self, event, *arguments):
        self.window.dispatch_event(event, *arguments)
        self.window.dispatch_pending_events()
        pyglet.app.platform_event_loop.dispatch_posted_events()

    def frame(self, seconds=FRAME):
        """The game's own work in CPU time, and the whole frame by the clock."""
        start, own, self._in_driver = time.perf_counter(), time.thread_time(), 0.0
        self.send("on_update", seconds)
        self.send("on_draw")
        own = time.thread_time() - own - self._in_driver
        self.window.flip()
        self.window.ctx.finish()
        return own, time.perf_counter() - start

    def open(self, waiting_screen, *arguments):
        """Returns the screen that was waited for, after its first frame."""
        from homeland_defense.ui.menus.title import TitleScreen

        self.window.show_view(waiting_screen(TitleScreen(), *arguments))
        while not hasattr(self.window.current_view, "match"):
            self.first_frame = self.frame()[0]  # the last of these shows the match
            time.sleep(FRAME)
            assert not self.window.current_view.dialog, self.window.current_view.dialog.message
        return self.window.current_view

    def begin(self, lineup):
        from homeland_defense.ui.launch.loading import LoadingScreen

        screen = self.open(LoadingScreen, lineup)
        screen.session._advance = defended(screen.match)
        return screen


def defended(match):
    """Advances the match while `counter` gives the orders."""
    defender = scripted_defence(Style.COUNTER, match.level, SEED)
    return partial(match.advance, defence=defender)


def meadow(**changes):
    return levels.shipped(levels.DEFAULT).but(intruders=100_000, **changes)


def crowd(waves):
    return meadow(
        map=levels.read_level(open_level(13)).map,
        first_wave=4,
        newcomers=290,
        gold={"start": 900},
        waves=[{"raiders": 330, "sides": 4, "spread": 16, "gap": 16, "repeat": waves}],
    )


def crowded(player, difficulty, zooming=False):
    screen = player.begin(Lineup(crowd(40), difficulty=difficulty))
    for _ in range(150):  # the wait for the first wave, in which the sprites load
        player.frame()
    screen.session.speed, raiders, own, afield = 4, screen.field.raiders, [], []
    while screen.match.seconds < 14:
        player.send("on_update", 0.1)
    for frame in range(900):
        if zooming and frame % 15 == 0 and frame % 150 < 60:  # four notches in or out, then a rest
            player.send("on_mouse_scroll", 500, 380, 0, -1 if frame // 150 % 2 else 1)
        if screen.session.watched not in raiders.afield:
            screen.minds.watch_next()
        own.append(player.frame()[0])
        afield.append(len(raiders.afield))
    slow = np.quantile(own, 0.99)
    work = f"own work, {np.mean(afield):.0f} raiders at 4×, {difficulty.word.capitalize()}, a mind open"
    work += ", zooming" * zooming
    told = f"median {duration(np.median(own))}, 99th of 100 {duration(slow)}, longest {duration(max(own))}"
    return Row(work, told, target="4 ms", met=slow < 0.004 and max(own) < LONGEST and np.mean(afield) >= 300)


def ordinary(player, name):
    screen = player.begin(Lineup(levels.shipped(name)))
    frames = [player.frame() for _ in range(150)]
    while screen.match.seconds < 90:
        player.send("on_update", 0.1)
    frames += [player.frame() for _ in range(250)]
    own, whole = np.transpose(frames)
    told = f"{figure(1 / whole.mean())} frames a second; longest own work {duration(own.max())}"
    return Row(f"an ordinary match on `{name}`", told, target="60", met=whole.mean() < FRAME)


def opening(player, name):
    """From the match's first frame on: its sprites load, the lanes are foreseen, and the view zooms in and out."""
    player.begin(Lineup(levels.shipped(name)))
    first, own = player.first_frame, []
    for frame in range(180):
        if frame >= 60 and frame % 10 == 0:
            player.send("on_mouse_scroll", 500, 380, 0, 1 if frame < 120 else -1)
        own.append(player.frame()[0])
    told = f"first frame {duration(first)}, longest after it {duration(max(own))}"
    return Row(
        f"own work as `{name}` opens and is zoomed", told, target="33 ms", met=max(first, *own) < LONGEST
    )


def ending(player, level, name):
    """A whole match against Warlords, four ticks a frame, and then the first frames of each page of its debrief."""
    screen, own = player.begin(Lineup(level, difficulty=Difficulty.WARLORDS)), []
    screen.session.speed = 4
    while player.window.current_view is screen:
        own.append(player.frame(0.1)[0])
    first, pages, debrief = own.pop(), [], player.window.current_view
    for page in range(len(debrief._pages)):
        debrief._page = page
        pages += [player.frame()[0] for _ in range(8)]
    told = f"longest {duration(max(own))}; the debrief's first frame {duration(first)}, longest {duration(max(pages))}"
    return Row(f"own work in all of {name}", told, target="33 ms", met=max(first, *own, *pages) < LONGEST)


def scrubbing(player, warband, minutes):
    from homeland_defense.ui.launch.loading import watching

    level = meadow(waves=[{"raiders": 20, "repeat": round(60 * minutes / 26)}])
    match = Match(level, warband, SEED, rehearsing=True, plays_on=True)
    recorder, advance = (
        Recorder(match, Lineup(level, difficulty=Difficulty.WARLORDS, seed=SEED)),
        defended(match),
    )
    while match.tick < ticks(60 * minutes) and not match.over:
        advance(CHECK_TICKS)
        match.take_events()
        recorder.tape.check()
    recorder.save()
    screen, chance, waits = player.open(watching, lambda: recorder.path, ""), random.Random(SEED), []
    track = next(control for control in screen.refresh().all if control.label == "Timeline")
    for _ in range(30):
        track.slide(chance.random())
        waits.append(player.frame()[1])
    told = f"median {duration(np.median(waits))}, longest {duration(max(waits))}"
    return Row(f"scrubbing {minutes} minutes of Warlords", told, target="200 ms", met=max(waits) < 0.2)


def measure():
    try:
        player = Player()
    except Exception as error:
        yield Row("the window", f"it did not open ({type(error).__name__})")
        return
    for name in (levels.DEFAULT, "citadel"):
        yield opening(player, name)
    for name in levels.TRAINING_GROUNDS.values():
        yield ordinary(player, name)
    peak = megabytes(resource.getrusage(resource.RUSAGE_SELF))
    yield Row("memory in play", f"{peak:.0f} MB", target="600 MB", met=peak < 600)
    warband = player.begin(Lineup(meadow())).match.warband
    for difficulty in (Difficulty.VETERANS, Difficulty.WARLORDS):
        yield crowded(player, difficulty)
    yield crowded(player, Difficulty.VETERANS, zooming=True)
    yield ending(player, levels.shipped("citadel"), "`citadel`")
    yield ending(player, crowd(9), "a match of 3,000 raids")
    for minutes in (5, 30):
        yield scrubbing(player, warband, minutes)
    player.window.close()
