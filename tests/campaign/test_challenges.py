"""A challenge's code, and the replay that proves its score."""

import itertools
from dataclasses import replace

import pytest

from homeland_defense.content.rules import Difficulty
from homeland_defense.content.twist import modifiers, perks, twisted
from homeland_defense.errors import GameError
from homeland_defense.play.challenge import LEVELS, Challenge, score_of
from homeland_defense.play.lineup import OPPONENTS
from homeland_defense.play.matches import result_of, start_match
from homeland_defense.play.recording import Tape
from homeland_defense.sim.state.commands import Command, Order
from tests.commands import run  # noqa: F401

SHARED = Challenge("fords", 1024, OPPONENTS[1], Difficulty.VETERANS, frozenset({"horde", "fog"}))
CODE = "11310-1009G"


def test_a_code_stands_for_the_same_challenge_in_every_release():
    assert SHARED.code == CODE and Challenge.from_code(CODE) == SHARED


def test_every_choice_survives_its_code():
    for level, opponent, difficulty, seed in itertools.product(LEVELS, OPPONENTS, Difficulty, (0, 999_999)):
        challenge = Challenge(level, seed, opponent, difficulty, frozenset(modifiers() if seed else ()))
        assert Challenge.from_code(challenge.code) == challenge


@pytest.mark.parametrize(
    "typed",
    [
        CODE.lower(),
        f"  {' '.join(CODE)}\r\n",
        f"\ufeff“{CODE.replace('-', chr(0x2013))}”.",
        CODE.replace("0", "O").replace("1", "l"),
        CODE.replace("0", "\N{CYRILLIC SMALL LETTER O}").replace("1", "I"),
        "".join(chr(ord(letter) + 0xFEE0) for letter in CODE),  # full width
    ],
)
def test_a_code_is_read_as_people_type_it(typed):
    assert Challenge.from_code(typed) == SHARED


def test_every_single_slip_is_noticed():
    code = CODE.replace("-", "")
    slips = {
        code[:n] + letter + code[n + 1 :]
        for n in range(10)
        for letter in [*"0123456789ABCDEFGHJKMNPQRSTVWXYZ", ""]
    }
    slips |= {code[:n] + code[n + 1] + code[n] + code[n + 2 :] for n in range(9)}
    for slip in slips - {code}:
        with pytest.raises(GameError, match=r"typing slip|has 9"):
            Challenge.from_code(slip)


def test_the_command_line_refuses_a_bad_code_before_any_window(run):  # noqa: F811
    assert "has 4" in run("--challenge ABCD").err
    assert "alone" in run(f"--challenge {CODE} --seed 3").err


def record(lineup, path, **claims):
    match = start_match(lineup)
    tape = Tape(match, lineup)
    match.order(Command(Order.CALL_WAVE))
    for plot in match.plots:
        match.order(Command(Order.BUILD, plot, match.level.offered[0]))
    match.advance(100_000)
    result = replace(result_of(lineup, match), **claims)
    tape.write(tape.finished(result), path)
    return result


def test_a_replay_proves_its_code_and_score(run, tmp_path):  # noqa: F811
    result = record(SHARED.lineup(), path := tmp_path / "mine.replay")
    assert result.felled
    proof = run(f"replay {path.name} --verify --json").json
    assert (proof["challenge"], proof["score"]) == (CODE, score_of(result))
    assert "score" not in run(f"replay {path.name} --json").json


def test_a_replay_that_claims_more_kills_is_refused(run, tmp_path):  # noqa: F811
    record(SHARED.lineup(), tmp_path / "boast.replay", felled=9999)
    outcome = run("replay boast.replay --verify")
    assert outcome.status == 1 and "another result" in outcome.err and CODE not in outcome.out + outcome.err


@pytest.mark.parametrize(
    ("fault", "change"),
    [
        ("seed", {"seed": 5}),
        ("level or rules", {"level": twisted(SHARED.lineup().level, [perks()["lookouts"]])}),
        ("warband", {"opponent": OPPONENTS[0]}),
        ("warband", {"brain": "rush"}),
        ("difficulty", {"difficulty": Difficulty.WARLORDS}),
    ],
)
def test_a_replay_of_any_other_match_proves_nothing(run, tmp_path, fault, change):  # noqa: F811
    record(replace(SHARED.lineup(), **change), path := tmp_path / "other.replay")
    outcome = run(f"replay {path.name} --verify")
    assert f"differs in its {fault}" in outcome.err and CODE not in outcome.out + outcome.err
