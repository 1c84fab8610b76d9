"""Imitation as it happens: an arc from teacher to student.

A student without an arc wears a spark, or its teacher's portrait if that is of the other kind.
"""

from dataclasses import dataclass

import numpy as np

from homeland_defense.ui.field.batch import SKY, WHITE
from homeland_defense.ui.field.painter import DEEP_VIOLET, VIOLET, Painter
from homeland_defense.ui.field.raiders import FAMILIES, Raiders

MOST_ARCS, MOST_LESSONS = 3, 6  # at once; more would hide the battle
LINGER_SECONDS, FADE_SECONDS = 1.3, 0.25
_ALONG = np.linspace(0, 1, 25)
_DASHES = np.arange(24) % 2 * 1.0


@dataclass(slots=True)
class Lesson:
    teacher: int
    began: float
    ends: float


class Imitation:
    def __init__(self, raiders: Raiders) -> None:
        self._raiders = raiders
        self._clock = 0.0
        self.lessons: dict[int, Lesson] = {}  # by student

    def copied(self, student: int, teacher: int, watched: int | None) -> None:
        lesson = self.lessons.get(student)
        if lesson and lesson.teacher == teacher:
            lesson.ends = self._clock + LINGER_SECONDS
        elif lesson or student == watched or len(self.lessons) < MOST_LESSONS:
            self.lessons[student] = Lesson(
                teacher, self._clock - FADE_SECONDS / 2, self._clock + LINGER_SECONDS
            )

    def advance(self, seconds: float) -> None:
        self._clock += seconds
        afield = set(self._raiders.afield.tolist())
        self.lessons = {
            who: each for who, each in self.lessons.items() if each.ends > self._clock and who in afield
        }

    def draw(self, painter: Painter, watched: int | None) -> None:
        raiders = self._raiders
        arcs: list[tuple[float, ...]] = []
        afield = set(raiders.afield.tolist())
        for student, lesson in self.lessons.items():
            strength = min(1.0, min(self._clock - lesson.began, lesson.ends - self._clock) / FADE_SECONDS)
            x, y = raiders.place(student)
            z, teacher = raiders.height(student), lesson.teacher
            painter.lay("mark/ring", x, y, 0.3 * raiders.size, DEEP_VIOLET, 0.8 * strength)
            stranger = raiders.kinds[teacher] != raiders.kinds[student]
            if teacher in afield and (len(arcs) < MOST_ARCS or student == watched):
                arcs.append((*raiders.place(teacher), raiders.height(teacher), x, y, z, strength, stranger))
                continue
            if not stranger and student != watched:
                painter.stand("mark/dot", x, y, z + 0.14, 0.085, DEEP_VIOLET, strength, SKY)
                painter.stand("mark/spark", x, y, z + 0.14, 0.075, WHITE, strength, SKY)
                continue
            size = 0.15 * raiders.size
            z += 1.9 * size
            painter.stand("mark/dot", x, y, z, size * 1.3, DEEP_VIOLET, strength, SKY)
            painter.stand("mark/dot", x, y, z, size * 1.12, VIOLET, strength, SKY)
            painter.stand(
                f"icon/{FAMILIES[raiders.kinds[teacher]]}", x, y, z, size * 0.92, WHITE, strength, SKY
            )
        if arcs:
            self._draw_arcs(painter, np.array(arcs).T[..., None])

    def _draw_arcs(self, painter: Painter, arcs: np.ndarray) -> None:
        """An arc from a teacher of the other kind is dashed."""
        start, end, (strength, stranger) = arcs[:3], arcs[3:6], arcs[6:]
        lift = np.minimum(0.9, 0.3 + 0.15 * np.hypot(*(end - start)[:2]))

        def points(t: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            x, y, z = start + (end - start) * t
            return painter.projection.to_screen(x, y, z + 4 * lift * t * (1 - t))

        batch, (x, y), solid = painter.batch, points(_ALONG), strength * (1 - stranger * _DASHES)
        batch.lines(x, y, 6.0, DEEP_VIOLET, 0.2 * strength, SKY)
        batch.lines(x, y, 3.2, DEEP_VIOLET, 0.6 * solid, SKY)
        batch.lines(x, y, 1.4, WHITE, solid, SKY)
        beads = points((np.arange(3) + self._clock * 1.6 % 1) / 3)
        batch.sprites("mark/glow", *beads, 7.0, DEEP_VIOLET, strength, SKY)
        batch.sprites("mark/dot", *beads, 2.6, WHITE, strength, SKY)
        batch.sprites("mark/dot", x[:, :1], y[:, :1], 7.5, DEEP_VIOLET, 0.85 * strength, SKY)
        batch.sprites("mark/spark", x[:, :1], y[:, :1], 7.0, WHITE, strength, SKY)
