"""From a lineup to a match, and from a finished match to what is stored."""

from homeland_defense.content.rules import Difficulty, Mode
from homeland_defense.match.match import Match
from homeland_defense.match.minds import boldness, read_mind
from homeland_defense.match.traits import traits_of
from homeland_defense.play.lineup import Lineup
from homeland_defense.sim.state.commands import Command, Order
from homeland_defense.storage import levels
from homeland_defense.storage.brains import Brain, load_brain, save_brain
from homeland_defense.storage.matches import MatchResult
from homeland_defense.storage.rivals import Rival
from homeland_defense.training.evaluate import Sparring
from homeland_defense.training.opponents import brain_named, steered_by


def brain_for(lineup: Lineup) -> Brain:
    rival = Rival(lineup.opponent, lineup.level.mode)
    if lineup.rival and rival.path.exists():
        with rival.reading():
            return load_brain(rival.path)
    difficulty = Difficulty.VETERANS if lineup.rival else lineup.difficulty
    return brain_named(lineup.brain or lineup.opponent.word, lineup.level, difficulty)


def start_match(lineup: Lineup) -> Match:
    """Raises GameError if the brain cannot be read."""
    steering, rehearsing = (
        steered_by(lineup.brain or lineup.opponent.word),
        lineup.difficulty == Difficulty.WARLORDS,
    )
    level = lineup.level
    if (
        lineup.alias and level.captains
    ):  # the gold would show how many captains there are, and so who the opponent is
        level = level.but(rules={"captain_bounty": 0})
    return Sparring(brain_for(lineup).warband, level, steering, rehearsing).watched(lineup.seed)


def result_of(lineup: Lineup, match: Match) -> MatchResult:
    return MatchResult(
        level=levels.key_of(lineup.level),
        mode=lineup.level.mode.word,
        opponent=match.warband.opponent.word,
        brain=lineup.brain_name,
        difficulty=lineup.difficulty.word,
        seed=lineup.seed,
        won=match.won,
        intruders=match.intruders,
        felled=match.felled,
        waves=match.waves,
        seconds=match.seconds,
        stars=lineup.level.stars_for(match.intruders) if match.won else 0,
        blind=lineup.alias is not None,
        **traits_of(match.log)._asdict(),
    )


def let_rival_remember(lineup: Lineup, match: Match) -> bool:
    """Call once, when a match ends or is abandoned. Raises GameError if the rival cannot be saved.

    False if the rival has changed since the match began: to remember this match would wipe out what came since.
    In the campaign it remembers only the sieges that the player won, so failing one never makes it harder.
    """
    rival = Rival(lineup.opponent, lineup.level.mode)
    counts = match.won if lineup.level.name in levels.CAMPAIGN else match.waves > 0
    if lineup.rival and counts and not rival.frozen:
        brain = brain_for(lineup)
        if brain.digest() != brain.grown(match.warband).digest():
            return False
        save_brain(brain.grown(match.warband_now(), matches=brain.about.matches + 1), rival.path)
    return True


def warm_up(mode: Mode = Mode.SIEGE, difficulty: Difficulty = Difficulty.VETERANS) -> None:
    """Run every kernel that a match of that mode needs, which compiles it into the cache or loads it from there."""
    match = start_match(Lineup(levels.shipped(levels.TRAINING_GROUNDS[mode]), difficulty=difficulty))
    match.order(Command(Order.CALL_WAVE))
    match.advance(1)
    match.next_wave()
    read_mind(match, int(match.crowd().raider[0]))
    boldness(match)
