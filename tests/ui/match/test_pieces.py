import numpy as np
from arcade import key

from homeland_defense.ui.field import looks, missiles, pieces, signs
from homeland_defense.ui.field.atlas import frames, row_of
from homeland_defense.ui.field.imitation import NEWS_SECONDS, Imitation


def test_every_piece_sign_and_shot_shows_on_the_field(game, siege):
    game.press(key.N)
    siege.wait(4)
    game.press(key.SPACE)
    game.window.settings.reduced_motion = True
    siege.wait(3)
    field = siege.screen.field
    painter, raiders, effects, who = field.painter, field.raiders, field.effects, field.raiders.afield[:2]
    effects.battle.calm = False
    showings = [
        (pieces.draw_palisades, painter, np.array([[0, 0, 0], [0, 1, 0.5], [0, 0.01, 0]])),
        (pieces.draw_decoy, painter, (6, 2)),
        (pieces.draw_trap, painter, (6, 2)),
        (pieces.draw_company, painter, 2.5, 6.5, 3, 4, 0.0),
        (pieces.draw_rally_flag, painter, 2.5, 6.5, 0.0),
        (signs.draw_captains, painter, raiders, who, 0.0),
        (signs.draw_chopping, painter, raiders, who, 0.0),
        *((signs.draw_fears, painter, cause, 2.5, 6.5) for cause in [*looks.MISSILES, "trap"]),
        *(
            (missiles.draw_shots, painter, looks.TOWERS[look], [(2, 6, 4, 7, 0.5)])
            for look in ("wildfire", "swarm")
        ),
        *((effect, who[0]) for effect in (effects.alarm, effects.lose_captain)),
        *(
            (effect, 2.5, 6.5)
            for effect in (effects.dispel_fear, effects.chop, effects.break_palisade, effects.spring_trap)
        ),
    ]
    effects.battle.advance(5)
    bare = np.array(game.picture(), int)
    for show, *arguments in showings:
        show(*arguments)
        effects.battle.advance(0.1)
        assert (abs(np.array(game.picture(), int) - bare).max(axis=2) > 40).sum() > 20, show.__name__
        effects.battle.advance(5)
    assert (np.array(game.picture(), int) == bare).all()


def test_a_match_shows_and_sounds_its_kinds_and_towers_by_their_looks(game, begin, monkeypatch):
    heard, play = set(), game.window.audio.play
    monkeypatch.setattr(game.window.audio, "play", lambda name: heard.add(name) or play(name))
    raiders = {"cavalry": {"look": "wader"}, "infantry": {"look": "sapper"}}
    siege = begin(
        rules={
            "based_on": "first",
            "raiders": raiders,
            "towers": {"arrow": {"look": "hive"}, "stone": {"look": "fire"}},
        }
    )
    game.press(key.N)
    siege.wait(0.5)
    siege.build("Arrow Tower", (2, 3), (2, 5))
    siege.build("Stone Thrower", (2, 4))
    for _ in range(14):
        siege.wait(1)
    assert heard >= {"bees", "bees-hit", "wader-falls", "pot", "fire-hit", "sapper-falls"}
    assert not heard & {"arrow", "stone", "cavalry-falls", "infantry-falls"}


def test_news_travels_from_teacher_to_student_and_a_wader_in_water_wades(game, begin):
    siege = begin(rules={"based_on": "first", "raiders": {"cavalry": {"look": "wader"}}})
    game.press(key.N)
    siege.wait(5)
    field = siege.screen.field
    raiders, painter, imitation = field.raiders, field.painter, Imitation(field.raiders, field.home)
    teacher, *_, student = sorted(raiders.afield, key=lambda who: raiders.x[who] - raiders.y[who])
    imitation.tell(student, teacher)
    across = []
    for _ in range(4):
        imitation.advance(0.28 * NEWS_SECONDS)
        imitation.draw(painter, student)
        across += [x for sprite, x, *_ in painter.batch.take() if sprite == row_of("sign/news")]
    assert len(across) == 3
    assert across[0] < across[1] < across[2]

    def wading():
        raiders.draw(painter, np.empty((0, 4)))
        return np.isin(painter.batch.take()[:, 0], frames("wader/wade-{}-{}", 8, 6)).sum()

    assert wading() == 0
    raiders._deep[:] = 1
    assert wading() == sum(raiders.look(who) == "wader" for who in raiders.afield) > 0
