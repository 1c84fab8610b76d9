"""Imitation as it happens: an arc from teacher to student.

A teacher who is not on the field is shown as a portrait at its edge. A student without an arc
wears a spark, or its teacher's portrait if that is of the other kind.
"""

import math
from dataclasses import dataclass

import numpy as np

from homeland_defense.ui.field.batch import SKY, WHITE
from homeland_defense.ui.field.painter import DEEP_VIOLET, VIOLET, Painter
from homeland_defense.ui.field.raiders import Raiders

CAMP_HEIGHT = 0.45
MOST_ARCS, MOST_LESSONS, MOST_IN_CAMP = 2, 4, 1  # at once; more would hide the battle
LONGEST_ARC = 4.5  # plots, unless its student is watched; a longer one would cut across the battle
LINGER_SECONDS, FADE_SECONDS = 1.3, 0.25
NEWS_SECONDS = 1.6  # that a letter takes along an arc
QUIET = 0.6  # the strength of an arc, unless it carries news or its student is watched
_ALONG = np.linspace(0, 1, 25)
_DASHES = np.arange(24) % 2 * 1.0


@dataclass(slots=True)
class Lesson:
    teacher: int
    began: float
    ends: float
    news: bool = False


class Imitation:
    def __init__(self, raiders: Raiders, home: tuple[float, float]) -> None:
        self._raiders, self._home = raiders, home
        self.camp: dict[int, tuple[float, float]] = {}  # where each absent teacher is shown
        self._clock = 0.0
        self._afield: set[int] = set()
        self.lessons: dict[int, Lesson] = {}  # by student

    def copied(self, student: int, teacher: int, watched: int | None) -> None:
        lesson = self.lessons.get(student)
        if lesson and lesson.news and self._clock < lesson.began + NEWS_SECONDS:
            return
        if lesson and lesson.teacher == teacher:
            lesson.news = False
            lesson.ends = self._clock + LINGER_SECONDS
        elif lesson or student == watched or len(self.lessons) < MOST_LESSONS:
            self.lessons[student] = Lesson(
                teacher, self._clock - FADE_SECONDS / 2, self._clock + LINGER_SECONDS
            )

    def tell(self, listener: int, speaker: int) -> bool:
        """News passes: a letter travels along the arc. Returns whether there was room to show it."""
        if room := sum(lesson.news for lesson in self.lessons.values()) < MOST_ARCS:
            self.lessons[listener] = Lesson(
                speaker, self._clock, self._clock + NEWS_SECONDS + FADE_SECONDS, True
            )
        return room

    def advance(self, seconds: float) -> None:
        self._clock += seconds
        if not (self.lessons or self.camp):
            return
        afield = self._afield = set(self._raiders.afield.tolist())
        self.lessons = {
            who: each for who, each in self.lessons.items() if each.ends > self._clock and who in afield
        }
        absent = {each.teacher: who for who, each in self.lessons.items() if each.teacher not in afield}
        self.camp = {teacher: place for teacher, place in self.camp.items() if teacher in absent}
        for teacher, student in absent.items():
            if teacher not in self.camp and len(self.camp) < MOST_IN_CAMP:
                x, y = self._raiders.start(student)
                beyond = 0.5 / max(1.0, math.dist((x, y), self._home))
                place = x + (x - self._home[0]) * beyond, y + (y - self._home[1]) * beyond
                if all(math.dist(place, other) > 2 for other in self.camp.values()):
                    self.camp[teacher] = place

    def draw(self, painter: Painter, watched: int | None, calm: bool = False) -> None:
        """When `calm`, nothing runs along the arcs."""
        raiders = self._raiders
        arcs: list[tuple[float, ...]] = []
        afield = self._afield
        for student, lesson in self.lessons.items():
            strength = min(1.0, min(self._clock - lesson.began, lesson.ends - self._clock) / FADE_SECONDS)
            x, y = raiders.place(student)
            z, teacher = raiders.height(student), lesson.teacher
            painter.lay("mark/ring", x, y, 0.3 * raiders.size, DEEP_VIOLET, 0.6 * strength)
            stranger = raiders.kinds[teacher] != raiders.kinds[student]
            age = self._clock - lesson.began
            letter = (0.5 if calm else age / NEWS_SECONDS) if lesson.news and age < NEWS_SECONDS else -1
            notable = student == watched or letter >= 0
            source = None
            if teacher in self.camp:
                source = (*self.camp[teacher], CAMP_HEIGHT)
            elif teacher in afield:
                source = (*raiders.place(teacher), raiders.height(teacher))
            if source and (
                student == watched or (len(arcs) < MOST_ARCS and math.dist(source[:2], (x, y)) < LONGEST_ARC)
            ):
                arcs.append((*source, x, y, z, strength * (1 if notable else QUIET), stranger, letter))
                continue
            if letter >= 0:
                painter.stand("sign/news", x, y, z + 0.16, 0.13, WHITE, strength, SKY)
                continue
            if not stranger and student != watched:
                painter.stand("mark/dot", x, y, z + 0.14, 0.085, DEEP_VIOLET, strength, SKY)
                painter.stand("mark/spark", x, y, z + 0.14, 0.075, WHITE, strength, SKY)
                continue
            size = 0.15 * raiders.size
            self._draw_portrait(painter, teacher, (x, y, z + 1.9 * size), size, strength)
        if arcs:
            self._draw_arcs(painter, np.array(arcs).T[..., None], 0.0 if calm else self._clock)
        for teacher, place in self.camp.items():
            self._draw_portrait(painter, teacher, (*place, CAMP_HEIGHT), 15 / painter.projection.scale, 1.0)

    def _draw_portrait(
        self, painter: Painter, teacher: int, place: tuple[float, float, float], size: float, strength: float
    ) -> None:
        portrait = f"icon/{self._raiders.look(teacher)}"
        for sprite, share, colour in (
            ("mark/dot", 1.3, DEEP_VIOLET),
            ("mark/dot", 1.12, VIOLET),
            (portrait, 0.92, WHITE),
        ):
            painter.stand(sprite, *place, size * share, colour, strength, SKY)

    def _draw_arcs(self, painter: Painter, arcs: np.ndarray, seconds: float) -> None:
        """An arc from a teacher of the other kind is dashed."""
        start, end, (strength, stranger, letter) = arcs[:3], arcs[3:6], arcs[6:]
        lift = np.minimum(0.9, 0.3 + 0.15 * np.hypot(*(end - start)[:2]))

        # One pass finds the points of the line, then those of its three beads, then the letter's.
        t = np.empty((len(letter), len(_ALONG) + 4))
        t[:, :-4], t[:, -4:-1], t[:, -1:] = _ALONG, (np.arange(3) + seconds * 1.2 % 1) / 3, letter
        east, south, z = start + (end - start) * t
        x, y = painter.projection.to_screen(east, south, z + 4 * lift * t * (1 - t))
        batch, solid = painter.batch, strength * (1 - stranger * _DASHES)
        batch.lines(x[:, :-4], y[:, :-4], 2.6, DEEP_VIOLET, 0.75 * solid, SKY)
        batch.lines(x[:, :-4], y[:, :-4], 1.0, VIOLET, solid, SKY)
        batch.sprites("mark/dot", x[:, -4:-1], y[:, -4:-1], 2.0, WHITE, strength, SKY)
        batch.sprites("mark/dot", x[:, :1], y[:, :1], 5.5, DEEP_VIOLET, strength, SKY)
        batch.sprites("mark/spark", x[:, :1], y[:, :1], 5.0, WHITE, strength, SKY)
        if (letter >= 0).any():
            batch.sprites("sign/news", x[:, -1:], y[:, -1:], 10.0, WHITE, letter >= 0, SKY)
