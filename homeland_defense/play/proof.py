"""Whether a replay proves a challenge's score."""

from homeland_defense.content.rules import Controller
from homeland_defense.errors import GameError
from homeland_defense.match.match import Match
from homeland_defense.play.challenge import Challenge, code_of, score_of
from homeland_defense.play.matches import result_of, start_match
from homeland_defense.replay.playback import Rerun
from homeland_defense.storage.brains import Brain


def proven_score(played: Rerun) -> tuple[str, int] | None:
    """The code and the score of a replay that has been played through. None if it claims no such thing.

    Raises GameError if it is not the match that its code stands for, or does not come to its score.
    """
    header, match = played.header, played.match
    if header.result is None or (code := code_of(header.result.level)) is None:
        return None
    challenge = Challenge.from_code(code)
    lineup = challenge.lineup()
    score = score_of(result_of(lineup, match))
    agrees = {
        "level or rules": match.level.model_dump_json() == lineup.level.model_dump_json()
        and not match.plays_on,
        "seed": match.seed == lineup.seed,
        "difficulty": header.difficulty == lineup.difficulty.word,
        "warband": header.controller == Controller.MIND and _minds(match) == _minds(start_match(lineup)),
        "score": score == score_of(header.result),
    }
    if wrong := [part for part, agreed in agrees.items() if not agreed]:
        raise GameError(
            f"This replay does not prove the challenge that it names: it differs in its {' and '.join(wrong)}. "
            "It was altered, or made with another release of the game."
        )
    return challenge.code, score


def _minds(match: Match) -> str:
    return Brain.of(match.warband, level="", defender="", seed=0).digest()
