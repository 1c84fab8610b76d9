"""What each mode's tutorial says, and what it waits for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from homeland_defense.content.geometry import plot_centre
from homeland_defense.content.rule_set import Weapon
from homeland_defense.match.detours import Ground, cells_within
from homeland_defense.match.traits import Route
from homeland_defense.match.ways import chooses_routes, route_of
from homeland_defense.sim.state.villagers import Whereabouts
from homeland_defense.ui.field.painter import Plot
from homeland_defense.ui.match.session import Session
from homeland_defense.ui.words import ambush_terms

Test = Callable[[], bool]

# Stretches of a way, in cells.
_OUTSET, _DOORSTEP = slice(12), slice(-15, None)
_AHEAD = slice(4, -12)  # far enough on for a tower to be finished in time, and short of the house


@dataclass(frozen=True)
class Step:
    title: str
    text: str  # an action's name in brackets stands for its key
    due: Test = lambda: True
    applies: Test = lambda: True  # asked when it is due
    done: Test | None = None  # None: when the player says so
    holds: bool = True
    control: str | None = None  # the label of a control to point at
    of_minds: bool = False  # left out of a blind match
    weapon: Weapon | None = None  # a tower to build on the marked plot
    sells: bool = False  # the marked tower
    marks: Callable[[], Plot | None] | None = None


def _towers(session: Session) -> list[Weapon]:
    """The two that the lessons teach. One that the rules lack is a number that no level offers."""
    rules = session.match.level.rules
    return [rules.weapon(word) if word in rules.towers else Weapon(-1) for word in ("arrow", "stone")]


def _has(session: Session, weapon: Weapon) -> Test:
    return lambda: any(tower.view.weapon == weapon for tower in session.field.towers.standing.values())


def _into_wave(session: Session, number: int, seconds: float) -> bool:
    began = session.match.log.wave_seconds
    return len(began) >= number and session.match.seconds >= began[number - 1] + seconds


def _all_stand(session: Session) -> bool:
    return all(tower.view.built == 1 for tower in session.field.towers.standing.values())


def _is_over(session: Session, wave: int) -> bool:
    match = session.match
    if match.waves != wave:
        return match.waves > wave
    raids = match.log.waves[-1]
    return len(raids) >= match.level.schedule[wave - 1][1].raiders and all(
        raid.fate is not None for raid in raids
    )


def _alarm_is_heard(session: Session, wave: int) -> bool:
    match, memory = session.match, session.match.level.rules.memory
    kills = [raid.ended for raid in match.log.raids if raid.wave == wave - 1 and raid.ambushed]
    return bool(memory and kills and match.seconds >= min(kills) + memory.alarm_delay)


def _covering(session: Session, weapon: Weapon, ways: Sequence[Route]) -> Plot | None:
    """The free plot from which a tower reaches most of those ways."""

    def cover(plot: Plot) -> int:
        reached = cells_within(plot, weapon.arms.range**2)
        return sum(cell in reached for way in ways for cell in way)

    return max(filter(session.is_free, session.match.plots), key=cover, default=None)


def _by_the_road(session: Session, weapon: Weapon, stretch: slice) -> Plot | None:
    """On that stretch of the next wave's shortest way to the house."""
    ground, entries = Ground(session.match), session.match.level.drawn.entries
    starts = [
        plot for entry in (session.preview.entries if session.preview else entries) for plot in entries[entry]
    ]
    return _covering(session, weapon, [ground.direct(plot_centre(plot))[stretch] for plot in starts])


def _ways_ahead(session: Session) -> list[Route]:
    """Where the raiders who are out mean to go."""
    match = session.match
    raiders = [match.state.world.raiders[index] for index in match.crowd().raider]
    if chooses_routes(match):
        return [route_of(match, raider.kind, raider.cell, raider.goal) for raider in raiders]
    return [Ground(match).direct(match.cell_place(raider.cell)) for raider in raiders]


def _pause(session: Session) -> Step:
    return Step(
        "Take your time",
        "Press [pause], or click the pause button. You can look round and give every order while paused.",
        done=lambda: session.paused,
        control="Pause",
    )


def _resume(session: Session) -> Step:
    return Step(
        "Let time run",
        "Press [pause] again. Pause whenever you want to think.",
        done=lambda: not session.paused,
        control="Pause",
    )


def _first_call(session: Session) -> Step:
    return Step(
        "Ready? Call them",
        "A wave that you call early pays gold for every second that it gains.",
        due=lambda: _all_stand(session),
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
    match = session.match
    arrow, stone = _towers(session)

    def ambushing() -> bool:
        return any(tower.view.ambush for tower in session.field.towers.standing.values())

    def sprung_at() -> Plot | None:
        """Where the third wave was first ambushed."""
        raids = match.log.waves[2] if match.waves > 2 else []
        return next((raid.ambushed_at for raid in raids if raid.ambushed_at), None)

    def in_their_way() -> Plot | None:
        return _covering(session, arrow, [way[_AHEAD] for way in _ways_ahead(session)])

    def call(wave: int, title: str, text: str) -> Step:
        return Step(
            title,
            text,
            due=lambda: _is_over(session, wave - 1) and _all_stand(session),
            done=lambda: match.waves >= wave,
            holds=False,
            control="Call wave",
        )

    return [
        _pause(session),
        Step(
            "Riders are coming",
            "The red pointer shows where. Arrows kill riders: pick the Arrow Tower, then the marked plot.",
            done=_has(session, arrow),
            weapon=arrow,
            marks=lambda: _by_the_road(session, arrow, _DOORSTEP),
        ),
        _resume(session),
        _first_call(session),
        _first_mind(session, "They follow no fixed path."),
        Step(
            "It weighs its ways",
            "It guesses its chance by each from its own lessons, and those that it has copied.",
            of_minds=True,
        ),
        Step(
            "Now comes armour",
            "Arrows glance off infantry. Stones do not: build a Stone Thrower on the marked plot.",
            due=lambda: _is_over(session, 1),
            done=_has(session, stone),
            weapon=stone,
            marks=lambda: _by_the_road(session, stone, _DOORSTEP),
        ),
        call(
            2, "Keep gold in hand", "Each wave scouts the towers that stand when it sets out. Call the next."
        ),
        call(
            3,
            "They try another way",
            "Riders are next, from the pond. Build nothing yet, or they will scout it.",
        ),
        Step(
            "Spring an ambush",
            f"{ambush_terms(match.level.weapons)} Build an Arrow Tower on the marked plot.",
            due=lambda: _into_wave(session, 3, 1),
            done=lambda: ambushing() or _is_over(session, 3),
            weapon=arrow,
            marks=in_their_way,
        ),
        Step(
            "The alarm!",
            "The fallen cry out. Those who hear can still swerve, and the warband will remember this plot.",
            due=lambda: _alarm_is_heard(session, 3) or _is_over(session, 3),
            applies=lambda: sprung_at() is not None,
            marks=sprung_at,
        ),
        Step(
            "Take it away",
            "Will they fear the plot with nothing on it? Click the marked tower, and sell it with [sell].",
            due=lambda: _is_over(session, 3),
            done=lambda: sprung_at() not in session.field.towers.standing or match.waves > 3,
            sells=True,
            marks=sprung_at,
            of_minds=True,
        ),
        call(4, "Now watch their way", "Teachers pass the news on to their pupils. Call the last wave."),
        Step(
            "A trick works once",
            "Those who have heard of your ambush shun that plot. Their fear tells you where they will go instead.",
            due=lambda: _into_wave(session, 4, 4),
            applies=lambda: sprung_at() is not None,
            marks=sprung_at,
            of_minds=True,
        ),
        Step(
            "Use their fear",
            "Ambush the way that they have chosen: build an Arrow Tower on the marked plot.",
            due=lambda: _into_wave(session, 4, 4),
            done=ambushing,
            weapon=arrow,
            marks=in_their_way,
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
        _pause(session),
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
            "Bar their way",
            "Riders will hunt them, and one arrow fells a rider. Pick the Arrow Tower, then the marked plot.",
            done=_has(session, arrow),
            weapon=arrow,
            marks=lambda: _by_the_road(session, arrow, _OUTSET),
        ),
        _resume(session),
        _first_call(session),
        _first_mind(session, "Each picks its own prey."),
        Step(
            "It has a plan",
            "The dashed line shows whom it hunts, and where it means to catch them.",
            of_minds=True,
        ),
        Step(
            "Now comes armour",
            "An arrow barely hurts infantry. Build a Stone Thrower on the marked plot.",
            due=past(1),
            done=_has(session, stone),
            weapon=stone,
            marks=lambda: _by_the_road(session, stone, _OUTSET),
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
