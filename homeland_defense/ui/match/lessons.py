"""What each mode's tutorial says, and what it waits for."""

from collections.abc import Callable
from dataclasses import dataclass

from homeland_defense.content.rule_set import Weapon
from homeland_defense.sim.state.villagers import Whereabouts
from homeland_defense.ui.match.session import Session
from homeland_defense.ui.words import ambush_terms

Test = Callable[[], bool]


@dataclass(frozen=True)
class Step:
    title: str
    text: str  # an action's name in brackets stands for its key
    due: Test = lambda: True
    done: Test | None = None  # None: when the player says so
    holds: bool = True
    control: str | None = None  # the label of a control to point at
    of_minds: bool = False  # left out of a blind match
    weapon: Weapon | None = None  # a tower to pay for, and to find a plot for


def _towers(session: Session) -> list[Weapon]:
    """The two that the lessons teach. One that the rules lack is a number that no level offers."""
    rules = session.match.level.rules
    return [rules.weapon(word) if word in rules.towers else Weapon(-1) for word in ("arrow", "stone")]


def _has(session: Session, weapon: Weapon) -> Test:
    return lambda: any(tower.view.weapon == weapon for tower in session.field.towers.standing.values())


def _into_wave(session: Session, number: int, seconds: float) -> bool:
    began = session.match.log.wave_seconds
    return len(began) >= number and session.match.seconds >= began[number - 1] + seconds


def _first_call(session: Session) -> Step:
    return Step(
        "Ready? Call them",
        "A wave that you call early pays gold for every second that it gains.",
        done=lambda: session.match.waves >= 1,
        holds=False,
        control="Call wave",
    )


def _first_mind(session: Session, text: str) -> Step:
    return Step(
        "Every raider thinks",
        f"{text} Click a raider, or press [read_mind], to read its mind.",
        due=lambda: _into_wave(session, 1, 1.6) and bool(len(session.field.raiders.afield)),
        done=lambda: session.watched is not None,
        control="Read a mind",
        of_minds=True,
    )


def siege_lesson(session: Session) -> list[Step]:
    match, field = session.match, session.field
    arrow, stone = _towers(session)

    def ambushing() -> bool:
        return any(tower.view.ambush for tower in field.towers.standing.values())

    return [
        Step(
            "Riders are coming",
            "The red pointers show where. Arrows kill cavalry: pick the Arrow Tower, then the marked plot.",
            done=_has(session, arrow),
            weapon=arrow,
        ),
        _first_call(session),
        _first_mind(session, "They follow no fixed path."),
        Step(
            "It weighs each move",
            "The fan shows what each move is worth to it. It has learned where its kind die, and steers round.",
            of_minds=True,
        ),
        Step(
            "Now comes armour",
            "Arrows glance off infantry. Stones do not: build a Stone Thrower on the marked plot.",
            due=lambda: _into_wave(session, 1, 9) and not (match.waves == 1 and len(field.raiders.afield)),
            done=_has(session, stone),
            weapon=stone,
        ),
        Step(
            "Spring an ambush",
            f"They scouted your towers, and steer round them. {ambush_terms(match.level.weapons)} "
            "Build on their lane, now.",
            due=lambda: _into_wave(session, 2, 3.5),
            done=lambda: ambushing() or match.waves > 2,
            weapon=stone,
        ),
        Step(
            "Keep gold in hand",
            "The next wave will know every tower that stands now. Save up, and watch which lanes it takes.",
            done=lambda: match.waves >= 3,
            holds=False,
        ),
        Step(
            "Ambush the riders",
            "The first riders have shown you their lane. Those behind them will take it too.",
            due=lambda: _into_wave(session, 3, 2.5),
            done=ambushing,
            weapon=arrow,
        ),
        Step(
            "Hold the house",
            "Spend the rest where they are getting in. [pause] pauses, and you can build while paused.",
            holds=False,
        ),
    ]


def escort_lesson(session: Session) -> list[Step]:
    match, villagers = session.match, session.field.villagers
    arrow, stone = _towers(session)

    def sent(wave: int) -> Test:
        """The wave's party has its orders."""
        return lambda: (
            match.waves > wave
            or not villagers.idle(
                villagers.group(Whereabouts.OUTSIDE if match.waves == wave else Whereabouts.WAITING)
            )
        )

    def past(wave: int) -> Test:
        return lambda: (
            match.waves > wave or (match.waves == wave and not villagers.group(Whereabouts.OUTSIDE))
        )

    return [
        Step(
            "Villagers at the gate",
            "They set out with the next wave. Drag a box round them, or press [choose_party], to choose them.",
            done=lambda: bool(session.led) or sent(1)(),
            control="At the gate",
        ),
        Step(
            "Lead them home",
            "Click the house, or press [send_home]. Lines show their way. Inside the yard’s wall they are safe.",
            done=sent(1),
            control="Go home",
        ),
        Step(
            "Cover the road",
            "Riders will hunt them, and one arrow fells a rider. Pick the Arrow Tower, then the marked plot.",
            done=_has(session, arrow),
            weapon=arrow,
        ),
        _first_call(session),
        _first_mind(session, "Each picks its own prey."),
        Step(
            "It has a plan",
            "The dashed line shows whom it hunts, and where it means to catch them: out of your towers’ reach.",
            of_minds=True,
        ),
        Step(
            "Now comes armour",
            "Watch the health bars: an arrow barely hurts infantry. Build a Stone Thrower on the marked plot.",
            due=past(1),
            done=_has(session, stone),
            weapon=stone,
        ),
        Step(
            "Any way you like",
            "Choose the next party. Click the ground to send them there, Shift-click for stops, or go home.",
            done=sent(2),
            control="Go home",
        ),
        Step(
            "The last party",
            f"{ambush_terms(match.level.weapons)} Keep gold for one, and lead them in.",
            due=past(2),
            done=sent(3),
            holds=False,
            control="Go home",
        ),
    ]
