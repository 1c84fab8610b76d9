"""Raiders that outside code steers. Each choice is given as an order, so a replay holds it and needs no code."""

from numbers import Integral
from typing import NamedTuple

import numpy as np

from homeland_defense.errors import GameError
from homeland_defense.outside.code import Code
from homeland_defense.sim.orders import obey
from homeland_defense.sim.setup import Listener, Setup
from homeland_defense.sim.state.commands import Order
from homeland_defense.sim.state.field import LEVELS, Field
from homeland_defense.sim.state.world import Raider, World
from homeland_defense.sim.tick import MatchState
from memas_core.jit.compiled import kernel
from memas_core.jit.records import Table


class RaiderView(NamedTuple):
    """All that a mind would know at this choice."""

    number: int
    kind: str
    options: dict[int, dict[str, float]]  # for each option that it may take, every sense by name, from 0 to 1
    direct: int  # the option that the rush control would take


@kernel
def _direct_option(field: Field, world: World, spare: Table[Raider]) -> int:
    """`spare` holds a copy of the raider, since a trace left on the real one would make its replay differ."""
    field.mode.rush(field, world, spare[0])
    return spare[0].plan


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
            kind = kinds[world.raiders[raider].kind].word
            direct = _direct_option(match.field, world, world.raiders[raider : raider + 1].copy())
            choice = choose(RaiderView(raider, kind, options, direct))
            if not isinstance(choice, Integral) or choice not in allowed:
                raise GameError(
                    f"{code.name} returned {choice!r}, where the raider's options were {allowed}."
                )
            obey(match.field, world, Order.CHOOSE.value, raider, int(choice), True)

    return answer
