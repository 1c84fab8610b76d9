"""Each sentence is read back, and its numbers are counted again from the raw events and beliefs."""

import re
from collections import Counter
from dataclasses import replace

import pytest

from homeland_defense.content.level import Level
from homeland_defense.content.rules import Controller
from homeland_defense.match import log
from homeland_defense.match.detours import Ground
from homeland_defense.match.fears import exposed_decoys, fears
from homeland_defense.match.insights import Reading, Topic
from homeland_defense.match.log import Raid
from homeland_defense.match.news import Herald, News
from homeland_defense.match.places import Letters, landmarks, where
from homeland_defense.match.trust import Hint, trust
from homeland_defense.sim.battle.memory import FAINT
from homeland_defense.sim.state.events import Happening
from homeland_defense.training.opponents import brain_named
from tests.match.gaps import EAST, MIDDLE, WEST, build, gaps, play, raided

AMBUSH = [("arrow", MIDDLE)]
ENTRY = {(0, 3), (0, 4), (0, 5)}
GAPS = {"the north-west gap": WEST, "the north gap": MIDDLE, "the north-east gap": EAST}


class Witness:
    """Keeps its own account of a match, which shares nothing with the log."""

    def __init__(self, match):
        self.match, self.events, self.waves, self.trodden = match, [], {}, {}

    def watch(self):
        wave = sum(event[0] == Happening.WAVE for event in self.events)
        for _, what, raider, plot, cell, detail in (event.item() for event in self.match.take_events()):
            wave += what == Happening.WAVE
            if what == Happening.SET_OUT:
                self.waves[raider] = wave, len(self.events)
            if what in (Happening.SET_OUT, Happening.STEPPED):
                x, y = self.match.cell_place(cell)
                self.trodden.setdefault(self.waves[raider], set()).add((y // 3, x // 3))
            self.events.append((what, self.waves.get(raider, [0])[0], raider, plot, detail))

    def count(self, what, plot, wave=None):
        wanted = what, self.match.plots.index(plot)
        return sum((e[0], e[3]) == wanted and wave in (None, e[1]) for e in self.events)

    def names(self, what, field=2):
        return {self.match.members[event[field]].name for event in self.events if event[0] == what}

    def dread(self, plot):
        return self.match.state.world.beliefs["dread"][:, self.match.plots.index(plot)]

    def afraid(self, plot, missile):
        missiles = self.match.state.world.beliefs["missile"][:, self.match.plots.index(plot)]
        return sum((self.dread(plot) >= FAINT) & (missiles == self.match.level.rules.missiles.index(missile)))

    def check(self, text, plot, wave):
        """Every number in the text must be one that a rule here has confirmed."""
        ambushed, killed = Happening.AMBUSHED, Happening.KILLED
        rules = {
            r"felled (\d+),": lambda n: int(n) == self.count(ambushed, plot, wave),
            r"felled (\d+) in wave (\d+)": lambda n, w: int(n) == self.count(ambushed, plot, int(w)),
            r"and (\w+) in wave (\d+):": lambda n, w: n == str(self.count(killed, plot, int(w)) or "none"),
            r"(\d+) \w+ (?:now fear|still fear|remember) (\w+)": lambda n, of: (
                int(n) == self.afraid(plot, of)
            ),
            r"(\d+) \w+ will now take": lambda n: int(n) == sum(self.dread(plot) <= -FAINT),
            r"(\d+) of (\d+) went by (the [\w-]+ gap)(?: or (the [\w-]+ gap))?": lambda n, among, *ways: (
                0
                <= self.passed({GAPS[way] for way in ways if way}, wave) - int(n)
                <= self.passed(ENTRY, wave) - int(among)
            ),
            r"(\d+) of (\d+) kept away from it": lambda n, among: (
                int(n) <= self.passed(ENTRY, wave) - self.passed({plot}, wave)
                and int(n) <= int(among) <= self.passed(ENTRY, wave)
            ),
            r"^(\d+) who fear .* ambush on plot (\w+)\.": lambda n, letter: (
                letter == self.match.letters.of(plot) and 1 < int(n) <= self.count(ambushed, plot, wave)
            ),
            r"(\d+) \w+ went round .* wave (\d+)": lambda n, w: int(n) == self.passed({WEST, EAST}, int(w)),
            r"Captain (\w+) fell .* (\d+) pupils": lambda name, n: any(
                (e[0], e[4]) == (Happening.CAPTAIN_FELL, int(n)) and self.match.members[e[2]].name == name
                for e in self.events
            ),
            r"(\w+) (?:spread|took) word": lambda name: name in self.names(Happening.TOLD, 4),
            r"(\w+) saw through": lambda name: name in self.names(Happening.UNMASKED),
            r"(\w+) came close": lambda name: name in self.names(Happening.REASSURED),
            r"(\w+), [\w ]+, broke": lambda name: name in self.names(Happening.BROKEN),
            r"nothing shoots": lambda: plot not in [tower.plot for tower in self.match.towers()],
            r"Nobody fears": lambda: not any(self.dread(plot) >= FAINT),
        }
        unread = text
        for pattern, is_true in rules.items():
            if found := re.search(pattern, text):
                assert is_true(*found.groups()), f"{found[0]!r} is false in {text!r}"
                unread = unread.replace(found[0], "")
        assert not re.search(r"\d", unread), f"nothing confirms {unread!r}"

    def passed(self, plots, wave):
        return sum(key[0] == wave and bool(plots & trodden) for key, trodden in self.trodden.items())


def news_of(match, plan):
    """By wave, from 1, the topics of its news, all of which has been checked."""
    herald, witness, told = Herald(match), Witness(match), {}
    for _ in play(match, plan):
        witness.watch()
        if lines := herald.news():
            wave = len(told) + 1
            lessons = [line for line in lines if line.topic is not None]
            told[wave] = {line.topic: line.text for line in lessons}
            for line in lessons:
                witness.check(line.text, line.plot, wave)
    assert len(told) == match.waves
    return told


def topics(told):
    return {topic for wave in told.values() for topic in wave}


@pytest.mark.parametrize("seed", range(3))
def test_a_trick_is_said_to_work_then_to_be_spent_then_to_leave_a_fear_to_use(seed):
    match = raided(gaps(), seed=seed)
    told = news_of(match, {1: AMBUSH, 2: AMBUSH, 4: [("arrow", WEST)]})
    assert f"Your ambush {match.letters.on(MIDDLE)} felled" in told[1][Topic.FEAR]
    assert "remember arrows there" in told[2][Topic.SPENT]
    assert "went by the north-" in told[3][Topic.SHUNNED]
    assert f"who fear arrows {match.letters.on(MIDDLE)}" in told[4][Topic.DRIVEN]


def test_raiders_who_heed_nothing_are_never_said_to_have_turned_aside():
    match = raided(gaps(), Controller.RUSH)
    told = news_of(match, {1: AMBUSH, 2: AMBUSH})
    assert topics(told) == {Topic.FEAR, Topic.EMPTY}
    assert not [insight for insight in Reading(match).of_match() if "went by" in insight.text]


@pytest.mark.parametrize("opponent", ["memas-e", "memas-c"])
def test_all_that_is_said_of_trained_minds_and_their_captains_is_true(opponent):
    level = gaps(6, kinds=("cavalry", "infantry"), captains=True)
    match = raided(level, Controller.MIND, warband=brain_named(opponent, level).warband)
    everywhere = [(word, plot) for word, plot in zip(("stone", "trap", "arrow"), GAPS.values(), strict=True)]
    told = news_of(match, {1: [("trap", MIDDLE)], 2: AMBUSH, 3: everywhere, 5: everywhere[::-1]})
    assert Topic.FEAR in topics(told)
    # Weightier lines may crowd a captain's fall out of the news, so this looks at all that could be said.
    sayable = {each.topic for each in Reading(match).of_wave(len(match.log.waves) - 1, match.log.tidings)}
    assert (Topic.CAPTAIN in sayable) == any(t.what == Happening.CAPTAIN_FELL for t in match.log.tidings)


def test_a_decoy_that_is_walked_past_is_found_out():
    match = raided(gaps(2), Controller.RUSH)
    build(match, "decoy", MIDDLE)
    assert "will now take any tower on that plot" in news_of(match, {})[1][Topic.DECOY]
    (decoy,) = exposed_decoys(match)
    assert (decoy.plot, decoy.standing, fears(match)) == (MIDDLE, True, [])


def test_a_palisade_is_said_to_be_broken_only_by_those_who_break_it():
    for controller, topic in (Controller.RUSH, Topic.BROKEN), (Controller.SCRIPTED, Topic.ROUND):
        match = raided(gaps(1), controller)
        build(match, "palisade", MIDDLE)
        assert topics(news_of(match, {})) == {topic}


def test_the_debrief_sets_the_routes_of_the_ambushed_wave_against_those_after_it():
    match = raided(gaps(4))
    news_of(match, {1: AMBUSH, 2: AMBUSH, 3: AMBUSH})
    story = Reading(match).of_match()[0]
    kills = [sum(raid.ambushed for raid in raids) for raids in match.log.waves]
    assert f"felled {kills[0]} in wave 1, and {sum(kills[1:]) or 'none'} in the 2 later waves" in story.text
    assert story.before == [raid.route for raid in match.log.waves[0]]
    assert story.after == [raid.route for raids in match.log.waves[1:] for raid in raids]


def test_a_fear_from_an_earlier_match_is_told_as_one():
    first = raided(gaps(2))
    news_of(first, {1: AMBUSH})
    second = raided(gaps(2), warband=first.warband_now())
    assert Topic.SHUNNED in news_of(second, {})[1]
    assert "from an earlier match" in Reading(second).of_match()[0].text


def test_a_new_fear_is_told_however_many_old_ones_they_hold(monkeypatch):
    monkeypatch.setattr("homeland_defense.match.insights.MOST_PLOTS", 1)
    match = raided(gaps(3))
    told = news_of(match, {1: AMBUSH, 3: [("arrow", WEST)]})
    assert match.letters.on(WEST) in told[3][Topic.FEAR]


def test_a_wave_from_a_safer_side_does_not_pass_for_a_lesson():
    level = gaps().but(map=gaps().map.replace(", , , 1 1 1 , , ,", "2 , , 1 1 1 , , ,"))
    ground = Ground(raided(level))

    def raids(x, count):
        return [Raid(0, level.kinds[0], 0, [(x, y) for y in range(20)], fate=Happening.ENTERED)] * count

    near, through, aside = ground.near(MIDDLE, "arrows"), raids(13, 10), raids(1, 10)
    assert ground.detour(MIDDLE, near, through + aside, aside) is None
    swerved = [replace(raid, route=[(13, 0), *raid.route]) for raid in aside]
    assert len(ground.detour(MIDDLE, near, through + aside, swerved).away) == 10


def test_raiders_who_fell_on_the_way_are_not_said_to_have_kept_away():
    level = gaps()
    ground = Ground(raided(level))

    def raids(count, route, fate=Happening.ENTERED):
        return [Raid(0, level.kinds[0], 0, route, fate=fate)] * count

    through, near = [(13, y) for y in range(20)], ground.near(MIDDLE, "arrows")
    swerved, stopped = (
        raids(7, [(13, 0), *((1, y) for y in range(20))]),
        raids(24, through[:3], Happening.KILLED),
    )
    assert ground.detour(MIDDLE, near, raids(16, through), swerved + stopped[:3])
    assert ground.detour(MIDDLE, near, raids(16, through), swerved + stopped) is None


def test_every_plot_keeps_a_letter_of_its_own():
    letters, plots = Letters(), [(0, column) for column in range(60)]
    given = [*map(letters.of, plots)]
    assert given[:2] + given[25:28] == ["A", "B", "Z", "AA", "AB"] and len(set(given)) == len(plots)
    assert [*map(letters.of, reversed(plots))] == given[::-1]


def test_a_change_of_trust_is_told_with_the_minds_own_figures():
    level = gaps(2)
    match = raided(level, Controller.RUSH, warband=brain_named("memas-e", level).warband)
    herald, hint = Herald(match), Hint(level.kinds[0], "arrows", "scouting")
    before = trust(match)
    assert before[hint] > before[hint._replace(missile="stones")]
    match.advance(600)
    assert not [line for line in herald.news() if "heed" in line.text]
    match.state.society.memes.notes["value"] = 1
    match.advance(600)
    hint = max(before, key=before.get)  # they now heed nothing, so this has changed most
    now, (line,) = trust(match)[hint], [line.text for line in herald.news() if "heed" in line.text]
    assert f"arrows less: it takes {now:.0%} off a route's worth, where it took {before[hint]:.0%}" in line


def test_a_long_log_forgets_old_waves_and_keeps_its_totals(monkeypatch):
    whole = raided(gaps(8))
    news_of(whole, {1: AMBUSH})
    monkeypatch.setattr(log, "MOST_RAIDS", 40)
    short = raided(gaps(8))
    news_of(short, {1: AMBUSH})
    assert short.log.raids == whole.log.raids[-len(short.log.raids) :]
    assert len(short.log.raids) == 18 * log.LEAST_WAVES
    assert short.log.fates == Counter((raid.kind, raid.fate) for raid in whole.log.raids)
    assert short.log.intrusions() == sorted(raid.ended for raid in whole.log.raids if raid.succeeded)
    assert "from long ago" in Reading(short).of_match()[0].text


def test_places_are_named_by_a_landmark_only_where_that_cannot_mislead():
    drawing = """
        , , , 1 , , ,
        ~ - ~ - ~ ~ =
        , . . . , , .
        . , , , , , ,
        , , , H , . ,
        , , , , , , ,
    """
    level = Level(title="River", map=drawing, waves=[{"raiders": 1}])
    assert set(landmarks(level).values()) == {"the north-west ford", "the north ford", "the bridge"}
    assert [where(level, plot) for plot in ((2, 1), (2, 2), (2, 6), (3, 0), (4, 5))] == [
        "at the north-west ford",
        "just north-west of the house",
        "at the bridge",
        "west of the house",
        "just east of the house",
    ]
    far_side_of_the_bridge = 20, 3
    assert far_side_of_the_bridge in Ground(raided(level)).near((2, 6), "spikes")


def test_an_outcome_names_its_wave_and_says_all_when_all_took_one_lane():
    match = raided(gaps(1), Controller.RUSH)
    herald = Herald(match)
    match.advance(10**6)
    assert herald.news() == [News("18 cavalry of wave 1 got in, all by way of A.", (5, 4))]
