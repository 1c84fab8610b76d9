"""The heaviest replay: warlords rehearse all the while, and every seek must repeat that."""

from homeland_defense.content.rules import Difficulty
from tests.benchmarks.replays import scrubbing


def measure():
    yield from scrubbing("an endless hour against warlords", "endless", Difficulty.WARLORDS, 3600)
