"""Looking into the raiders' minds. Nothing here changes a match."""

from dataclasses import dataclass

import numpy as np

from homeland_defense.content.rules import TOWERS, Kind, Mode, Move, Weapon
from homeland_defense.match.hunts import Hunt, describe_plan, hunt_of, imagined_hunts, ways_round
from homeland_defense.match.match import Match, Member
from homeland_defense.sim.siege.senses import (
    AHEAD,
    DIRECT_LANE,
    LEVELS,
    NEXT_CELL,
    QUIETEST_LANE,
    SENSES_EACH,
    imagined,
    scout,
    sense,
)
from homeland_defense.sim.state.field import NONE, Field
from homeland_defense.sim.state.world import FEATURES, REPORTS, Status, World
from memas_core.acting import IMPOSSIBLE, recall
from memas_core.config import Teaching
from memas_core.jit.compiled import kernel
from memas_core.jit.records import Bools, Bytes, Floats, Ints, copy_state
from memas_core.learner.mind import value_of
from memas_core.snapshot import weights_of
from memas_core.society import Society

MOVE_WORDS = ("turn left", "bear left", "go straight on", "bear right", "turn right")
MISSILE_WORDS = ("arrows", "stones")
SOLDIER_WORDS = ("a rider", "an infantryman")
CELLS_IN_RANGE = 4  # that a hunter crosses to a villager who stands by a tower
LEAST_DREAD = 0.2  # so that the map of a warband that fears nothing is blank, not noise
MINDS_POLLED = 6  # for the danger map, which must be ready within a frame


@dataclass(frozen=True)
class MindReading:
    member: Member
    raids: int  # in its whole life, training included
    wins: int
    afield: bool  # if not, the rest is of its last step
    values: tuple[float | None, ...]  # its own, by Move; None for a move that it could not make
    move: Move | None  # None before its first step
    reason: str  # the meme that decided, in plain words
    copying: bool  # this move is the teacher's
    teacher: int | None  # an index into Match.members
    teacher_reason: str
    imitation_chance: float
    memes: int
    imitated_memes: int  # of those, first learned on a teacher's move
    # In an escort, while it is afield. `values` are then of the ways round to its mark.
    hunt: Hunt | None = None


@kernel
def _recall_all(
    society: Society, agents: Ints, senses: Bytes, possible: Bools, memes: Ints, values: Floats
) -> None:
    """Fill [agent, state, move] for the possible moves."""
    for row in range(len(agents)):
        for state in range(len(senses)):
            for move in range(possible.shape[1]):
                if possible[state, move]:
                    meme = memes[row, state, move] = recall(society, agents[row], senses[state], move)[0]
                    values[row, state, move] = value_of(society.memes, society.config, meme)


@kernel
def _sense_everywhere(
    field: Field, world: World, report: int, afresh: bool, senses: Bytes, possible: Bools
) -> None:
    if afresh:
        scout(field, world, report)
    if field.terms.escort:  # a hunter senses plans, not cells
        return
    for cell in field.homeward:
        sense(field, world, report, cell, field.cells[cell].way_home + 0)
        for move in range(possible.shape[1]):
            possible[cell, move] = world.possible[move]
            for feature in range(FEATURES):
                senses[cell, move, feature] = world.senses[move, feature]


def _poll(match: Match, agents: Ints, senses: Bytes, possible: Bools) -> tuple[Ints, Floats]:
    memes = np.full((len(agents), *possible.shape), NONE)
    values = np.zeros(memes.shape)
    _recall_all(match.siege.society, agents, senses, possible, memes, values)
    return memes, values


def _ask(match: Match, agents: Ints, states: Bytes, move: int) -> tuple[Ints, Floats]:
    """[agent, state] twice: the meme that each agent finds for one move in each state, and its value."""
    possible = np.zeros((len(states), move + 1), bool)
    possible[:, move] = True
    memes, values = _poll(match, agents, np.ascontiguousarray(states[:, None]), possible)
    return memes[..., move], values[..., move]


def _old_hands(match: Match, kind: Kind) -> Ints:
    return np.flatnonzero([member.kind == kind and not member.newcomer for member in match.members])


def _walks_under(match: Match, missile: int, exposures: Ints) -> Bytes:
    if match.level.mode == Mode.ESCORT:
        return imagined_hunts(*(exposures * (tower == missile) for tower in TOWERS))
    return imagined(missile, exposures)


def danger_map(match: Match, kind: Kind) -> Floats:
    """[y, x] from 0 to 1: how far a kind's best move in each cell falls short of its worth on open ground.

    1 is as far as a walk through the tower that the warband fears most, so the scale suits any brain.
    While raiders are out it shows what they scouted, so an ambush is missing from it; between waves, what the
    next wave will find. It takes a few milliseconds, so call it when a wave or a tower changes.
    """
    field, world = match.siege.field, copy_state(match.siege.world)
    senses = np.zeros((len(field.cells), len(Move), FEATURES), np.uint8)
    possible = np.zeros(senses.shape[:2], bool)
    report = (match.waves - 1) % REPORTS
    _sense_everywhere(field, world, report, not world.state.afield, senses, possible)
    agents = _old_hands(match, kind)[:MINDS_POLLED]
    if match.level.mode == Mode.ESCORT:
        hunts = imagined_hunts(*(CELLS_IN_RANGE * world.reports[report]["cover"].T))
        best = _ask(match, agents, hunts, AHEAD)[1].mean(axis=0)
    else:
        best = _poll(match, agents, senses, possible)[1].max(axis=2).mean(axis=0)
    safe = _ask(match, agents, _walks_under(match, Weapon.ARROW, np.array([0])), AHEAD)[1].mean()
    dread = max(safe - boldness(match).min(), LEAST_DREAD)
    danger = np.where(field.cells["distance"] > 0, np.clip((safe - best) / dread, 0, 1), 0)
    return danger.reshape(field.terms.height, field.terms.width)


def boldness(match: Match) -> Floats:
    """[kind, missile]: what the warband thinks a straight walk through a tower's range is worth."""
    walks = [_walks_under(match, tower, np.arange(2, 8)) for tower in TOWERS]
    return np.array([[_ask(match, _old_hands(match, k), w, AHEAD)[1].mean() for w in walks] for k in Kind])


def read_mind(match: Match, raider: int) -> MindReading:
    society, body, warband = match.siege.society, match.siege.world.raiders[raider], match.warband
    me, enlisted = society.agents[raider], raider < warband.size
    afield = body.status == Status.AFIELD
    # Rehearsal reuses the scratch of a mind in camp, so only a raider on the field has a step to show.
    move = Move(body.move) if afield else None
    hunting = afield and match.level.mode == Mode.ESCORT
    values = society.values[raider, ways_round(body) if hunting else slice(len(Move))]
    notes = np.asarray(society.memes.notes)[: society.memes.pool.memes]
    imitated = notes["imitated"][notes["bank"] // society.tally.banks_each == raider]
    return MindReading(
        member=match.members[raider],
        raids=int(body.raids + (warband.raids[raider] if enlisted else 0)),
        wins=int(body.wins + (warband.wins[raider] if enlisted else 0)),
        afield=bool(afield),
        values=tuple(v if afield and v != IMPOSSIBLE else None for v in values.tolist()),
        move=move,
        reason="" if move is None else _reason(match, raider, move),
        copying=bool(afield and body.copying != NONE),
        teacher=None if me.teacher == NONE else int(me.teacher),
        teacher_reason=_teacher_reason(match, raider),
        imitation_chance=float(me.imitation_chance) if me.teacher != NONE else 0.0,
        memes=len(imitated),
        imitated_memes=int(imitated.sum()),
        hunt=hunt_of(match, raider) if hunting else None,
    )


def _reason(match: Match, raider: int, move: Move) -> str:
    society, body = match.siege.society, match.siege.world.raiders[raider]
    values, teacher, escort = society.values[raider], body.copying, match.level.mode == Mode.ESCORT
    action = body.plan if escort else move
    if teacher == NONE:
        if values[action] < values.max():
            return "A whim: now and then it tries a move that it does not think best."
        meme, value = society.winners[raider, action], values[action]
    else:
        memes, worth = _ask(match, np.array([teacher]), society.acted_on[raider][None], action)
        meme, value = memes.item(), worth.item()
    if meme == NONE:
        return "A guess: no meme fits this place yet."
    state = _nearest_state(weights_of(society, meme), society.acted_on[raider])
    if escort:
        return f"{describe_plan(body, state)}: worth {value:.2f}."
    return f"When {describe_state(state)}, {MOVE_WORDS[move]}: worth {value:.2f}."


def _nearest_state(weights: Bytes, senses: Bytes) -> Bytes:
    """The part of a meme's range that fits the senses, since its middle may name a tower that is not there."""
    least, rest = np.split(weights, 2)
    state = senses[: len(least)].clip(least, LEVELS - rest)
    return np.hstack([state, LEVELS - state])


def describe_state(weights: Bytes) -> str:
    """A meme's state channel in words."""
    middle = (weights[: FEATURES // 2].astype(int) + LEVELS - weights[FEATURES // 2 :]) / 2
    clauses = []
    for missiles, senses in zip(MISSILE_WORDS, middle.reshape(-1, SENSES_EACH), strict=True):
        if senses[NEXT_CELL] > 0:
            clauses.append(f"{missiles} reach the next step")
        elif senses[QUIETEST_LANE] > 0:
            clauses.append(
                f"{'thick ' if senses[QUIETEST_LANE] > LEVELS * 0.6 else ''}{missiles} lie that way"
            )
        elif senses[DIRECT_LANE] > 0:
            clauses.append(f"that way leads round the {missiles}")
    return " and ".join(clauses) or "that way is clear"


def _teacher_reason(match: Match, raider: int) -> str:
    agents, teaching = match.siege.society.agents, match.warband.opponent
    me, student = agents[raider], match.members[raider]
    if teaching == Teaching.SOLO:
        return "This warband never imitates."
    if me.teacher == NONE:
        if me.fitness > 0 and me.fitness == agents["fitness"].max():
            return "It is the fittest of all, so it learns alone."
        return "No fitter comrade suits it, so it learns alone."
    teacher = match.members[me.teacher]
    other_kind = "" if teacher.kind == student.kind else f", though {SOLDIER_WORDS[teacher.kind]}"
    if teaching == Teaching.ELITE_2013:
        return f"Fitter, and knows this spot best{other_kind}."
    if not teaching.by_likeness:
        return f"The fittest of all{other_kind}."
    return f"Fitter, {me.likeness:.0%} alike{other_kind or ', and of the same kind'}."
