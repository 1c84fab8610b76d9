"""The two lessons, followed to the letter with the mouse and the keys."""

from homeland_defense.match.detours import cells_within
from homeland_defense.sim.state.events import Happening
from homeland_defense.storage import levels


def follow(begin, name):
    siege = begin(levels.shipped(name))
    siege.wait(1)
    assert siege.match.tick == 0 and siege.screen.tutorial.control == "Pause"
    assert "The lesson waits" in siege.game.text and "1x" not in siege.game.labels
    assert siege.follow_lesson() == [step.title for step in siege.screen.tutorial.steps]
    assert siege.match.won and siege.match.seconds < 120
    return siege.match


def test_homestead_ends_with_an_ambush_that_the_next_wave_shuns(begin):
    match = follow(begin, levels.CAMPAIGN[0])
    riders, infantry, ambushed, wary = match.log.waves
    assert {raid.fate for raid in riders + infantry} == {Happening.KILLED}

    (plot,) = {raid.ambushed_at for raid in ambushed} - {None}
    assert plot not in {tower.plot for tower in match.towers()}
    reach = cells_within(plot, match.level.rules.towers["arrow"].range ** 2)
    before, after = (
        sum(not reach.isdisjoint(raid.route) for raid in wave) / len(wave) for wave in (ambushed, wary)
    )
    assert 0.5 < before < 1  # some heard the alarm in time
    assert after < before / 3
    assert match.level.stars_for(match.intruders) >= 2


def test_homestead_falls_before_a_third_are_in_and_gives_three_stars_under_a_tenth():
    level = levels.shipped(levels.CAMPAIGN[0])
    assert 3 * level.intruders < level.raids
    assert level.stars_for(-(-level.raids // 10)) < 3


def test_nobody_is_lost_by_obeying_in_footpath(begin):
    match = follow(begin, levels.ESCORTS[0])
    assert match.safe == match.level.villagers
    assert all(tower.kills for tower in match.towers())
