"""Raiders that outside code steers. Each choice is given as an order, so a replay holds it and needs no code."""

from numbers import Integral
from typing import NamedTuple

import numpy as np

from homeland_defense.errors import GameError
from homeland_defense.outside.code import Code
from homeland_defense.sim.orders import obey
from homeland_defense.sim.setup import Listener, Setup
from homeland_defense.sim.state.commands import Order
from homeland_defense.sim.state.field import LEVELS
from homeland_defense.sim.tick import MatchState


class RaiderView(NamedTuple):
    """All that a mind would know at this choice."""

    number: int
    kind: str
    options: dict[int, dict[str, float]]  # for each option that it may take, every sense by name, from 0 to 1


def steering(code: Code, setup: Setup) -> Listener:
    """Answers, for one match, the raiders who are waiting for a choice."""
    choose, kinds, senses = code.for_one_match(), setup.level.rules.kinds, setup.warband.senses

    def answer(match: MatchState) -> None:
        world = match.world
        for raider in np.flatnonzero(world.raiders["asked"]).tolist():
            shown, allowed = (
                (world.shown[raider] / LEVELS).tolist(),
                np.flatnonzero(world.allowed[raider]).tolist(),
            )
            options = {option: dict(zip(senses, shown[option], strict=True)) for option in allowed}
            choice = choose(RaiderView(raider, kinds[world.raiders[raider].kind].word, options))
            if not isinstance(choice, Integral) or choice not in allowed:
                raise GameError(
                    f"{code.name} returned {choice!r}, where the raider's options were {allowed}."
                )
            obey(match.field, world, Order.CHOOSE.value, raider, int(choice), True)

    return answer
