"""How far the player has come. It follows from the stored matches, so it cannot disagree with them."""

from collections.abc import Mapping

from homeland_defense.storage.levels import CAMPAIGN


def is_open(level: str, stars: Mapping[str, int]) -> bool:
    """Each siege of the campaign opens when the one before it is won. Every other level is always open."""
    place = CAMPAIGN.index(level) if level in CAMPAIGN else 0
    return place == 0 or stars.get(CAMPAIGN[place - 1], 0) > 0
