"""The level of docs/rules.md, which adds a kind of raider and a tower."""

import random
from functools import cache

import numpy as np
import pytest

from homeland_defense.content.level import Level
from homeland_defense.content.rule_set import shipped_rules
from homeland_defense.content.yaml_reader import read_outline
from homeland_defense.defenders.scripted import scripted_defence
from homeland_defense.defenders.styles import Step, Style
from homeland_defense.match.match import Match
from homeland_defense.match.minds import ask, boldness, read_mind
from homeland_defense.play.lineup import Lineup
from homeland_defense.play.recording import record_match
from homeland_defense.replay.playback import Playback
from homeland_defense.sim.state.field import LEVELS
from homeland_defense.storage.brains import Brain, load_brain, save_brain
from homeland_defense.training.evaluate import Sparring
from homeland_defense.training.train import train
from tests.manual import examples
from tests.sim.fields import OPEN, blank

(TEXT,) = examples("rules.md", "yaml")
WOOD = read_outline(TEXT.encode(), Level)
HARMLESS = WOOD.but(rules={"towers": {"brazier": {"kills": {"wolf": 0}}}})
TRIALS = 60


@cache
def trained_on(level):
    return train(blank(level), level, TRIALS, 0)


def wolves_lost(warband):
    """The share that fail to get in, over 16 layouts of three braziers among eight towers that do them no harm."""
    sparring, brazier, shares = (
        Sparring(warband, WOOD.but(gold={"start": 2000})),
        WOOD.rules.weapon("brazier"),
        [],
    )
    for seed in range(16):
        plots = random.Random(seed).sample(range(len(WOOD.plots)), 11)
        plan = tuple(Step(plot, brazier if place < 3 else 0) for place, plot in enumerate(plots))
        shares.append(sparring.evaluate(plan, [seed]).success["wolf"])
    return 1 - np.mean(shares)


def test_wolves_learn_to_avoid_embers_only_where_they_kill_them():
    assert wolves_lost(trained_on(WOOD)) < 0.75 * wolves_lost(trained_on(HARMLESS))
    worth, missiles = boldness(Match(WOOD, trained_on(WOOD), 0)), ["arrows", "stones", "embers"]
    assert [min(missiles, key=lambda missile: worth[kind, missile]) for kind in WOOD.kinds] == missiles


@pytest.mark.parametrize("base", ["first", "standard"])
def test_a_brain_with_fewer_senses_and_kinds_values_everything_as_before(base):
    wood = read_outline(TEXT.replace("rules:\n", f"rules:\n  based_on: {base}\n").encode(), Level)
    warband = trained_on(OPEN.under(base))
    old, new = Match(OPEN.under(base), warband, 0), Match(wood, warband, 0)
    known, agents = len(old.senses), np.arange(warband.size)
    assert new.senses[:known] == old.senses and len(new.senses) > known
    assert new.setup.warband.kinds == (*warband.kinds, *["wolf"] * 20)
    chance, shape = np.random.default_rng(0), (50, len(new.senses))
    senses = chance.integers(0, LEVELS + 1, shape, np.uint8) * (chance.random(shape) < 0.3)
    if base == "standard":  # minds that judge sense by sense count any new sense that stirs as one more risk
        senses[:, known:] = 0
    for option in range(5):
        before, after = (
            ask(match, agents, np.hstack([part, LEVELS - part]), option)[1]
            for match, part in ((old, senses[:, :known]), (new, senses))
        )
        assert np.array_equal(before, after) and len(np.unique(before)) > 20


def test_it_goes_on_to_learn_the_new_sense_and_is_saved_with_it(tmp_path):
    lacking = {"missile": "stones", "kills": {"wolf": 0}}
    emberless = WOOD.but(rules={"towers": {"brazier": lacking}}, towers=["arrow", "stone"])
    before = trained_on(emberless)
    save_brain(Brain.of(train(before, WOOD, TRIALS, 1), level="", seed=0, defender="all"), tmp_path / "a.npz")
    after = load_brain(tmp_path / "a.npz").warband
    assert "embers: this way" in set(after.senses) - set(before.senses)
    # The control learns of embers too, within each match that measures it.
    assert wolves_lost(after) < 0.85 * wolves_lost(train(before, emberless, TRIALS, 1))


def test_kinds_that_a_level_lacks_stay_at_home_and_forget_nothing():
    before = trained_on(WOOD)
    after, wolves = train(before, OPEN.under("standard"), 4, 0), np.equal(before.kinds, "wolf")
    assert (after.kinds, after.senses) == (before.kinds, before.senses)
    assert np.array_equal(after.raids == before.raids, wolves)
    assert np.array_equal(after.minds["bank_sizes"][wolves], before.minds["bank_sizes"][wolves])


def test_its_replay_carries_the_rules(tmp_path):
    level = read_outline(TEXT.replace("wolf", "beast").encode(), Level)  # so that no order is the alphabet's
    played = record_match(Sparring(blank(level, 6), level), Style.RANDOM, Lineup(level, seed=0), tmp_path)
    (path,) = tmp_path.glob("*.replay")
    watched = Playback(path)
    assert watched.match.level == level and len(watched.story.raids) == played.world.state.raids.sum() == 108
    assert {raid.kind.word for raid in watched.story.raids} == {"cavalry", "infantry", "beast"}


def largest_rules(base):
    """Eight kinds and 32 towers with six missiles, each at the edge of what is allowed."""
    has = shipped_rules(base)
    kinds = [*has.raiders, *(f"k{n}" for n in range(8 - len(has.raiders)))]
    body = {"title": "K", "armour": 0.5, "agility": 0.5}
    arms = {"title": "T", "price": 0, "range": 12, "reload": 0.1, "flight": 0.1, "victims": 20, "blast": 6}
    towers = {
        f"t{n}": arms | {"missile": f"m{n % (6 - len(has.missiles))}", "kills": {kinds[n % 8]: 0.01}}
        for n in range(32 - len(has.towers))
    }
    raiders = {kind: body | {"speed": (0.5, 5)[n % 2]} for n, kind in enumerate(kinds)}
    return {
        "based_on": base,
        "whole_waves": True,
        "raiders": raiders,
        "towers": towers,
        "stall_steps": 140,
        "build_seconds": 0.1,
        "mix_gain": 1,
    }


@pytest.mark.parametrize("base", ["first", "standard"])
@pytest.mark.parametrize("mode", ["siege", "escort"])
def test_the_largest_rules_on_the_largest_map_are_played(mode, base):
    side, rules = 25 if mode == "siege" else 15, largest_rules(base)
    marks = np.full((side, side), ".")
    marks[side // 2, side // 2], marks[0, 0], marks[-1, -1] = "H", "1", "2"
    party = {"villagers": 20, "gates": [1]} if mode == "escort" else {}
    mixes = dict.fromkeys(rules["raiders"], (0, 100)), {"k2": 100}, {"k0": 0, "k1": 100, "cavalry": 0}
    level = Level(
        title="Largest",
        map="\n".join(map("".join, marks)),
        mode=mode,
        intruders=60,
        rules=rules,
        towers=[f"t{n}" for n in range(9)],
        first_wave=20,
        waves=[party | {"raiders": 16, "spread": 1, "gap": 15, "mix": mix} for mix in mixes],
    )
    match, defence = Match(level, blank(level, 16), 0), scripted_defence(Style.RANDOM, level, 0)
    match.advance(230, defence)
    assert all(read_mind(match, raider).afield for raider in match.crowd().raider) and match.towers()
    match.advance(10**6, defence)
    kinds = [{raid.kind.word for raid in wave} for wave in match.log.waves]
    assert match.over and len(kinds[0]) == 8
    assert mode == "escort" or (kinds[1:] == [{"k2"}, {"k1"}] and len(match.log.raids) == 48)
    assert train(match.warband_now(), level, 1, 0).trials == 1
