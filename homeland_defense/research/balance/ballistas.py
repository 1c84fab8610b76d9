"""When arrow towers start to kill infantry, which no sense reveals, who finds out first?"""

import numpy as np
from joblib import Parallel, delayed

from homeland_defense.defenders.scripted import scripted_defence
from homeland_defense.defenders.styles import Style, plan_for
from homeland_defense.research.balance.tables import Effort, Table, Target, trained
from homeland_defense.sim.orders import obey
from homeland_defense.sim.state.commands import Order
from homeland_defense.storage import levels
from homeland_defense.training.evaluate import Sparring, match_seeds
from memas_core.config import Teaching
from memas_core.jit.records import Ints

TOWERS = 9  # of `ring`
GOLD = 1500  # enough for those and their upgrades
WAVES_BEFORE, WAVES_AFTER = 4, 3


def ballistas_table(effort: Effort) -> Table:
    shares = {}
    for tier in "veterans", "warlords":
        runs = Parallel()(
            delayed(_infantry)(seed, effort.rehearsed_matches, tier == "warlords") for seed in effort.seeds
        )
        entered, raids = np.sum(runs, axis=0).T
        shares[tier] = entered / raids
    lead = 100 * float(np.mean(shares["warlords"][1:] - shares["veterans"][1:]))
    return Table(
        "Ballistas: success of memas-e's infantry when ring upgrades every arrow tower",
        ["", "the wave before", *(f"wave {n + 1} after" for n in range(WAVES_AFTER))],
        [[tier, *(f"{share:.0%}" for share in by_wave)] for tier, by_wave in shares.items()],
        [Target.at_least("warlords above veterans over the three waves, points", lead, 10)],
    )


def _infantry(seed: int, matches: int, rehearsing: bool) -> Ints:
    """[wave, entered or raids], from the last wave before the upgrade."""
    meadow = levels.shipped(levels.DEFAULT)
    level = meadow.model_copy(
        update={"upgrades": True, "gold": meadow.gold.model_copy(update={"start": GOLD})}
    )
    sparring = Sparring(trained(Teaching.MEMAS_E, seed), level, rehearsing=rehearsing)
    totals = np.zeros((WAVES_BEFORE + WAVES_AFTER + 1, 2), np.int64)
    for match in match_seeds(seed, matches):
        siege = sparring.setup.new_match(match)
        siege.world.state.plays_on = True
        defender = scripted_defence(plan_for(Style.RING, level, match)[:TOWERS], level, match)
        for wave, start in enumerate(siege.field.waves["tick"][: len(totals)].tolist()):
            siege = sparring.setup.play(siege, start, defender)
            state = siege.world.state
            totals[wave] += (
                state.entered[level.rules.kind("infantry")],
                state.raids[level.rules.kind("infantry")],
            )
            if wave == WAVES_BEFORE:
                for plot in siege.world.towers["plot"][: state.towers].tolist():
                    obey(
                        siege.field,
                        siege.world,
                        int(Order.UPGRADE),
                        plot,
                        int(level.rules.weapon("ballista")),
                        True,
                    )
    return np.diff(totals[WAVES_BEFORE - 1 :], axis=0)
