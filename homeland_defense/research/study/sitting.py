"""One participant's way through a study: what comes next, and against whom."""

import zlib
from enum import IntEnum
from pathlib import Path
from typing import Any

from homeland_defense.content.level import Level
from homeland_defense.match.traits import Traits
from homeland_defense.play.lineup import Lineup
from homeland_defense.research.study import participants
from homeland_defense.research.study.participants import Participant
from homeland_defense.research.study.studies import Study
from homeland_defense.storage.matches import MatchResult, new_id, now
from homeland_defense.storage.ratings import CONTENDERS, Contender, Experience, RatedMatch, Rating
from memas_core.config import Teaching


class Step(IntEnum):
    NOTICE = 0
    CODE = 1
    EXPERIENCE = 2
    PRACTICE = 3
    A = 4
    B = 5
    DONE = 6


def step_of(who: Participant) -> Step:
    if who.experience is None:
        return Step.EXPERIENCE
    return Step.PRACTICE if who.first is None else Step(min(Step.A + who.rated, Step.DONE))


def alias_of(task: str, step: Step) -> str:
    """All that a participant is told of an opponent."""
    return f"{'Team' if task == 'observer' else 'Opponent'} {step.name}"


class Sitting:
    """Each method that changes something stores it first, and raises GameError if it cannot."""

    def __init__(self, study: Study, who: Participant, station: int | None = None) -> None:
        self.study, self.who, self._station = study, who, station

    @property
    def step(self) -> Step:
        return step_of(self.who)

    @property
    def alias(self) -> str:
        return alias_of(self.study.design.task, self.step)

    @property
    def opponent(self) -> Contender:
        return CONTENDERS[(self.who.first == CONTENDERS[1]) ^ (self.step == Step.B)]

    @property
    def seed(self) -> int:
        """The same for A and for B, so that both have the same waves or fields."""
        fixed = self.study.design.seed
        return zlib.crc32(self.who.code.encode()) % 1_000_000 if fixed is None else fixed

    @property
    def saved_match(self) -> Path:
        return participants.saved_matches(self.study.name, self.who.code) / f"{self.step.name}.unfinished"

    def lineup(self, level: Level) -> Lineup:
        design, teaching = self.study.design, Teaching.named(self.opponent)
        brain = str(design.brains[self.opponent].path)
        return Lineup(level, teaching, brain, difficulty=design.difficulty, seed=self.seed, alias=self.alias)

    def tell_experience(self, experience: Experience) -> None:
        self.who = participants.note_experience(self.who, experience)

    def finish_practice(self) -> None:
        self.who = participants.draw_order(self.who, self._station)
        participants.forget_saved_matches(self.study.name, self.who.code)

    def note_watched(self, crossings: int) -> None:
        self.who = participants.note_watched(self.who, crossings)

    def played(self, result: MatchResult) -> RatedMatch:
        return RatedMatch.of(result, brain=self.study.design.brains[self.opponent].name, **self._facts())

    def observed(self, traits: Traits) -> RatedMatch:
        match = {"id": new_id(), "played_at": now(), "level": "minefield", **traits._asdict()}
        return RatedMatch.model_validate(match | self._facts())

    def hold(self, match: RatedMatch) -> None:
        """Keep a finished match, so that an interruption leads back to its questions."""
        self.who = participants.hold_unrated(self.who, match)
        participants.forget_saved_matches(self.study.name, self.who.code)

    def rate(self, match: RatedMatch, rating: Rating) -> None:
        self.who = participants.rate(self.who, match, rating)

    def _facts(self) -> dict[str, Any]:
        return {
            "study": self.study.name,
            "design": self.study.mark,
            "participant": self.who.code,
            "experience": self.who.experience,
            "position": self.who.rated + 1,
            "mode": self.study.design.task,
            "blind": True,
            "opponent": self.opponent,
            "seed": self.seed,
        }
