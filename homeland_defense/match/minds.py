"""Looking into the raiders' minds. Nothing here changes a match."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain, takewhile
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from homeland_defense.content.rule_set import Kind
from homeland_defense.content.rules import TICKS_PER_SECOND, Controller, Mode, Move, Role
from homeland_defense.match.hunts import Hunt, describe_plan, hunt_of, ways_round
from homeland_defense.match.match import Match, Member
from homeland_defense.match.places import Plot
from homeland_defense.match.ways import chooses_routes
from homeland_defense.sim.battle.memory import FAINT
from homeland_defense.sim.state.events import Happening
from homeland_defense.sim.state.field import AHEAD, LEVELS, NONE
from homeland_defense.sim.state.world import Status
from memas_core.acting import IMPOSSIBLE, recall
from memas_core.config import Judging, Teaching
from memas_core.jit.compiled import kernel
from memas_core.jit.records import Bytes, Floats, Ints
from memas_core.snapshot import weights_of
from memas_core.society import Society

MOVE_WORDS = ("turn left", "bear left", "go straight on", "bear right", "turn right")


class Dread(NamedTuple):
    plot: Plot
    missile: str
    alarm: bool  # it heard the cry in this raid; otherwise it remembers the place
    since: int  # the tick at which someone fell there; not above 0 if that was in an earlier match


@dataclass(frozen=True)
class MindReading:
    member: Member
    raids: int  # in its whole life, training included
    wins: int
    afield: bool  # if not, the rest is of its last step
    values: tuple[float | None, ...]  # its own, by Move; None for a move that it could not make
    move: Move | None  # None in camp, and where raiders choose routes: see choices.py
    reason: str  # the meme that decided, in plain words
    copying: bool  # this move is the teacher's
    teacher: int | None  # an index into Match.members
    teacher_reason: str
    imitation_chance: float
    memes: int
    imitated_memes: int  # of those, first learned on a teacher's move
    captain: bool
    dreads: list[Dread]  # the newest first
    # In an escort, while it is afield. `values` are then of the ways round to its mark.
    hunt: Hunt | None = None


@kernel
def _recall_all(
    society: Society, agents: Ints, states: Bytes, option: int, memes: Ints, values: Floats
) -> None:
    for row in range(len(agents)):
        for state in range(len(states)):
            memes[row, state], _, values[row, state] = recall(society, agents[row], states[state], option)


def ask(match: Match, agents: Ints, states: Bytes, option: int = AHEAD) -> tuple[Ints, Floats]:
    """[agent, state] twice: the meme that each agent finds for one option in each state, and its value."""
    memes = np.full((len(agents), len(states)), NONE)
    values = np.zeros(memes.shape)
    _recall_all(
        match.state.society, agents, np.ascontiguousarray(states[:, None]), int(option), memes, values
    )
    return memes, values


def trained(match: Match, kind: Kind) -> Ints:
    return np.flatnonzero([member.kind == kind and not member.newcomer for member in match.members])


def imagined(match: Match, exposures: Mapping[str, ArrayLike]) -> Bytes:
    """[state, feature]: the senses of short, straight ways with so many cells under each missile."""
    scale = match.state.field.terms.grades
    lanes = {missile: scale[np.minimum(cells, len(scale) - 1)] for missile, cells in exposures.items()}
    named: dict[str, ArrayLike] = {"time": 1}
    for missile, grades in lanes.items():
        named |= {f"{missile}: this way": grades, f"{missile}: direct lane": grades}
        named[f"{missile}: next step"] = scale[2] * (grades > 0)
    senses = np.zeros((max(map(len, lanes.values())), len(match.senses)), np.uint8)
    for place, name in enumerate(match.senses):
        senses[:, place] = named.get(name, 0)
    return np.hstack([senses, LEVELS - senses])


def boldness(match: Match) -> dict[tuple[Kind, str], float]:
    """What each kind thinks a straight walk through the range of each missile is worth."""
    missiles = [w.arms.missile for w in match.level.offered if w.arms.missile and w.arms.role != Role.TRAP]
    walks = {missile: imagined(match, {missile: np.arange(2, 8)}) for missile in missiles}
    return {
        (kind, missile): float(ask(match, trained(match, kind), walk)[1].mean())
        for kind in match.level.kinds
        for missile, walk in walks.items()
    }


def read_mind(match: Match, raider: int) -> MindReading:
    society, body, member = match.state.society, match.state.world.raiders[raider], match.members[raider]
    me, afield = society.agents[raider], body.status == Status.AFIELD
    # Rehearsal reuses the scratch of a mind in camp, so only a raider on the field has a step to show.
    stepping = afield and not chooses_routes(match)
    move, thinking = Move(body.move) if stepping else None, stepping and body.controller == Controller.MIND
    hunting = afield and match.level.mode == Mode.ESCORT
    values = society.values[raider, ways_round(body) if hunting else slice(len(Move))]
    notes = np.asarray(society.memes.notes)[: society.memes.pool.memes]
    imitated = notes["imitated"][notes["bank"] // society.tally.banks_each == raider]
    return MindReading(
        member=member,
        raids=int(body.raids + member.raids),
        wins=int(body.wins + member.wins),
        afield=bool(afield),
        values=tuple(v if thinking and v != IMPOSSIBLE else None for v in values.tolist()),
        move=move,
        reason=_reason(match, raider) if thinking else "It is steered by a script." if stepping else "",
        copying=bool(afield and body.copying != NONE),
        teacher=None if me.teacher == NONE else int(me.teacher),
        teacher_reason=_teacher_reason(match, raider),
        imitation_chance=float(me.imitation_chance) if me.teacher != NONE else 0.0,
        memes=len(imitated),
        imitated_memes=int(imitated.sum()),
        captain=bool(body.captain),
        dreads=_dreads(match, raider),
        hunt=hunt_of(match, raider) if hunting else None,
    )


def _dreads(match: Match, raider: int) -> list[Dread]:
    world, missiles = match.state.world, match.level.rules.missiles
    body, beliefs = world.raiders[raider], np.asarray(world.beliefs)[raider]
    alarmed = (beliefs["alarmed"] == body.raids) & (body.status == Status.AFIELD)
    heard = np.where(alarmed, beliefs["alarm_missile"], beliefs["missile"])
    dreads = [
        Dread(match.plots[plot], missiles[heard[plot]], bool(alarmed[plot]), int(beliefs["since"][plot]))
        for plot in np.flatnonzero(alarmed | (beliefs["dread"] >= FAINT)).tolist()
    ]
    return sorted(dreads, key=lambda dread: (dread.alarm, dread.since), reverse=True)


def witness_of(match: Match, dread: Dread) -> int | None:
    """The raider whose fall began a fear, if the log goes back so far."""
    second = dread.since / TICKS_PER_SECOND
    begun = bisect_right(match.log.wave_seconds, second)
    raids = chain.from_iterable(reversed(match.log.waves[:begun]))
    return next((raid.raider for raid in raids if (raid.felled_at, raid.ended) == (dread.plot, second)), None)


def teller_of(match: Match, raider: int, dread: Dread) -> int | None:
    """Who told a raider of a fear, if the log has it. The log names only one plot for each telling."""
    since, wanted = dread.since / TICKS_PER_SECOND, (Happening.TOLD, raider, dread.plot)
    lately = takewhile(lambda told: told.seconds >= since, reversed(match.log.tidings))
    return next((told.detail for told in lately if (told.what, told.raider, told.plot) == wanted), None)


def _reason(match: Match, raider: int) -> str:
    """The value that it gives is always the raider's own, as in `MindReading.values`."""
    society, body = match.state.society, match.state.world.raiders[raider]
    value, meme = society.values[raider, body.plan], society.winners[raider, body.plan]
    if body.copying != NONE:
        meme = ask(match, np.array([body.copying]), society.acted_on[raider][None], body.plan)[0].item()
    elif value < society.values[raider].max():
        return "A whim: now and then it tries a move that it does not think best."
    if meme == NONE:
        return "A guess: no lesson fits this place yet."
    fitting = society.acted_on[raider, : len(match.senses)]
    if society.config.judging == Judging.WHOLE:
        # The part of the meme's range that fits the senses, since its middle may name a tower that is not there.
        least, rest = np.split(weights_of(society, meme), 2)
        fitting = fitting.clip(least, LEVELS - rest)
    senses = dict(zip(match.senses, fitting.tolist(), strict=True))
    if match.level.mode == Mode.ESCORT:
        rule = describe_plan(body, senses, match.level.rules.missiles)
    else:
        rule = f"When {describe_step(senses, match.level.rules.missiles)}, {MOVE_WORDS[body.move]}"
    return (
        f"{rule}: worth {value:.2f}."
        if body.copying == NONE
        else f"{rule}, says its teacher. It rates that {value:.2f}."
    )


def describe_step(senses: Mapping[str, float], missiles: tuple[str, ...]) -> str:
    clauses = []
    for missile in missiles:
        if senses.get(f"{missile}: next step"):
            clauses.append(f"{missile} reach the next step")
        elif (exposure := senses[f"{missile}: this way"]) > 0:
            clauses.append(f"{'thick ' if exposure > LEVELS * 0.6 else ''}{missile} lie that way")
        elif senses.get(f"{missile}: direct lane"):
            clauses.append(f"that way leads round the {missile}")
    return " and ".join(clauses) or "that way is clear"


def _teacher_reason(match: Match, raider: int) -> str:
    agents, teaching = match.state.society.agents, match.warband.opponent
    me, student = agents[raider], match.members[raider]
    if teaching == Teaching.SOLO:
        return "In this warband, nobody copies."
    if me.teacher == NONE:
        if me.fitness > 0 and me.fitness == agents["fitness"].max():
            return "It does best of all, so it learns alone."
        return "No better comrade suits it, so it learns alone."
    teacher = match.members[me.teacher]
    other_kind = "" if teacher.kind == student.kind else f", though {teacher.kind.body.one}"
    if teaching == Teaching.ELITE_2013:
        return f"Does better, and knows this spot best{other_kind}."
    if not teaching.by_likeness:
        return f"Does best of all{other_kind}."
    return f"Does better, and is {me.likeness:.0%} alike{other_kind}."
