import re

from homeland_defense.match.match import Match
from homeland_defense.match.minds import read_mind
from tests.first_rules import ARROW, STONE
from tests.sim.fields import OPEN, build, veterans


def test_a_sentence_gives_the_value_that_is_shown_for_the_move_also_while_copying():
    match, told = Match(OPEN, veterans(), 0), {True: 0, False: 0}
    build(match, ARROW, (2, 4)), build(match, STONE, (4, 2)), build(match, STONE, (6, 4))
    for _ in range(40):
        match.advance(10)
        for raider in match.crowd().raider:
            reading = read_mind(match, raider)
            if values := re.findall(r"\d\.\d\d", reading.reason):
                assert values == [f"{reading.values[reading.move]:.2f}"]
                assert ("teacher" in reading.reason) == reading.copying
                told[reading.copying] += 1
    assert min(told.values()) > 20
