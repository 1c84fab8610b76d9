"""A challenge: one exact match that anyone can play, shared as a short code."""

import random
import unicodedata
from dataclasses import dataclass
from typing import Self

from homeland_defense.content.rules import Difficulty
from homeland_defense.content.twist import modifiers, twisted
from homeland_defense.errors import GameError
from homeland_defense.play.lineup import CHALLENGE, Lineup, fresh_seed
from homeland_defense.storage import levels
from homeland_defense.storage.matches import MatchResult
from memas_core.config import Teaching

# A code knows each of these by its place, so add to them only at the end.
LEVELS = (
    *("meadow", "fords", "steppe", "crossroads", "lakeside", "wildwood", "causeway", "heronmere"),
    *("quarry", "pass", "gatehouse", "citadel", "endless"),
)
_FACTIONS = (Teaching.MEMAS_E, Teaching.MEMAS_C)
_BITS = (20, 5, 1, 2, 12)  # of the seed, the level, the faction, the difficulty and the modifiers

_LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's base 32
_LENGTH = 10
# The last two letters make the whole a fixed remainder of a prime. No one wrong letter or swapped pair keeps that.
_CHECK_BITS, _PRIME, _REMAINDER = 10, 1021, 500
_CYRILLIC, _GREEK = "АВСЕНІКМОРТХУЗ", "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧ"  # noqa: RUF001 (they are meant to look Latin)
_LOOK_ALIKES = str.maketrans(f"OIL|U{_CYRILLIC}{_GREEK}", "0111V" + "ABCEH1KM0PTXY3" + "ABEZH1KMN0PTYX")

SCORING = "Each raider felled scores 10. A win adds 1,000, less 1 for each second that it took."


@dataclass(frozen=True)
class Challenge:
    level: str
    seed: int
    opponent: Teaching = Teaching.MEMAS_E
    difficulty: Difficulty = Difficulty.VETERANS
    modifiers: frozenset[str] = frozenset()

    @classmethod
    def drawn(cls) -> Self:
        chosen = frozenset(random.sample([*modifiers()], 2))
        return cls(random.choice(LEVELS), fresh_seed(), random.choice(_FACTIONS), modifiers=chosen)

    @classmethod
    def from_code(cls, typed: str) -> Self:
        """Raises GameError with the cause."""
        number, fields = _number_in(typed) >> _CHECK_BITS, []
        for bits in _BITS:
            number, field = divmod(number, 1 << bits)
            fields.append(field)
        seed, level, faction, difficulty, switches = fields
        if level >= len(LEVELS) or difficulty >= len(Difficulty) or switches >> len(modifiers()):
            raise GameError("That challenge needs a newer release of the game, or its code is mistyped.")
        chosen = frozenset(name for place, name in enumerate(modifiers()) if switches >> place & 1)
        return cls(LEVELS[level], seed, _FACTIONS[faction], Difficulty(difficulty), chosen)

    @property
    def code(self) -> str:
        switches = sum(1 << place for place, name in enumerate(modifiers()) if name in self.modifiers)
        fields = (
            self.seed,
            LEVELS.index(self.level),
            _FACTIONS.index(self.opponent),
            self.difficulty,
            switches,
        )
        number = sum(field << sum(_BITS[:place]) for place, field in enumerate(fields)) << _CHECK_BITS
        number += (_REMAINDER - number) % _PRIME
        letters = "".join(_LETTERS[number >> 5 * place & 31] for place in reversed(range(_LENGTH)))
        return f"{letters[:5]}-{letters[5:]}"

    @property
    def key(self) -> str:
        """Its level's name, under which its matches are stored. So it wins no stars for the campaign."""
        return CHALLENGE + self.code

    def lineup(self) -> Lineup:
        """Against the shipped warband, which is the same for everyone."""
        chosen = (twist for name, twist in modifiers().items() if name in self.modifiers)
        level = twisted(levels.shipped(self.level), chosen)
        level = level.but(name=self.key, title=f"{level.title} challenge")
        return Lineup(level, self.opponent, difficulty=self.difficulty, seed=self.seed)


def code_of(level_name: str) -> str | None:
    return level_name.removeprefix(CHALLENGE) if level_name.startswith(CHALLENGE) else None


def score_of(result: MatchResult) -> int:
    return 10 * result.felled + (max(0, 1000 - round(result.seconds)) if result.won else 0)


def challenge_line(result: MatchResult) -> str | None:
    """Its code and score, if the match was a challenge."""
    code = code_of(result.level)
    return code and f"Challenge {code} · score {score_of(result):,}"


def _number_in(typed: str) -> int:
    plain = unicodedata.normalize("NFKC", typed).upper().translate(_LOOK_ALIKES)
    letters = [letter for letter in plain if letter.isalnum()]
    if strangers := [letter for letter in letters if letter not in _LETTERS]:
        raise GameError(f"A challenge's code never has the letter {strangers[0]}.")
    if len(letters) != _LENGTH:
        raise GameError(f"A challenge's code has {_LENGTH} letters and digits, and this has {len(letters)}.")
    number = sum(_LETTERS.index(letter) << 5 * place for place, letter in enumerate(reversed(letters)))
    if number % _PRIME != _REMAINDER:
        raise GameError("That challenge's code has a typing slip. Check it letter by letter.")
    return number
