"""Looking into the raiders' minds. Nothing here changes a match."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from homeland_defense.content.rule_set import Kind
from homeland_defense.content.rules import Controller, Mode, Move, Role
from homeland_defense.match.hunts import Hunt, describe_plan, hunt_of, ways_round
from homeland_defense.match.match import Match, Member
from homeland_defense.sim.battle.scouting import BITS, scout
from homeland_defense.sim.state.field import AHEAD, LEVELS, NONE, Field
from homeland_defense.sim.state.world import REPORTS, Status, World
from memas_core.acting import IMPOSSIBLE, recall
from memas_core.config import Teaching
from memas_core.jit.compiled import kernel
from memas_core.jit.records import Bytes, Floats, Ints, copy_state
from memas_core.snapshot import weights_of
from memas_core.society import Society

MOVE_WORDS = ("turn left", "bear left", "go straight on", "bear right", "turn right")
CELLS_IN_RANGE = 4  # that a raider crosses to get past a tower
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
    society: Society, agents: Ints, states: Bytes, option: int, memes: Ints, values: Floats
) -> None:
    for row in range(len(agents)):
        for state in range(len(states)):
            memes[row, state], _, values[row, state] = recall(society, agents[row], states[state], option)


@kernel
def _scout(field: Field, world: World, report: int) -> None:
    scout(field, world, report)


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


def danger_map(match: Match, kind: Kind) -> Floats:
    """[y, x] from 0 to 1: how much less a kind thinks of a way that crosses each cell than of open ground.

    1 is as much as a walk through the tower that the warband fears most, so the scale suits any brain.
    While raiders are out it shows what they scouted, so an ambush is missing from it; between waves, what the
    next wave will find.
    """
    field, world, report = match.state.field, match.state.world, (match.waves - 1) % REPORTS
    if not world.state.afield:
        world = world._replace(reports=copy_state(world.reports), scouted=world.scouted.copy())
        _scout(field, world, report)
    covers, cells = np.unique([0, *world.reports[report]["cover"]], return_inverse=True)
    counts = {name: covers >> BITS * n & (1 << BITS) - 1 for n, name in enumerate(match.level.rules.missiles)}
    states = imagined(match, {name: CELLS_IN_RANGE * count for name, count in counts.items()})
    worth = ask(match, trained(match, kind)[:MINDS_POLLED], states)[1].mean(axis=0)
    dread = max(worth[0] - min(boldness(match).values(), default=1), LEAST_DREAD)
    danger = np.where(field.cells["distance"] > 0, np.clip((worth[0] - worth[cells[1:]]) / dread, 0, 1), 0)
    return danger.reshape(field.terms.height, field.terms.width)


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
    move, thinking = Move(body.move) if afield else None, afield and body.controller == Controller.MIND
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
        reason=_reason(match, raider) if thinking else "It is steered by a script." if afield else "",
        copying=bool(afield and body.copying != NONE),
        teacher=None if me.teacher == NONE else int(me.teacher),
        teacher_reason=_teacher_reason(match, raider),
        imitation_chance=float(me.imitation_chance) if me.teacher != NONE else 0.0,
        memes=len(imitated),
        imitated_memes=int(imitated.sum()),
        hunt=hunt_of(match, raider) if hunting else None,
    )


def _reason(match: Match, raider: int) -> str:
    """The value that it gives is always the raider's own, as in `MindReading.values`."""
    society, body = match.state.society, match.state.world.raiders[raider]
    value, meme = society.values[raider, body.plan], society.winners[raider, body.plan]
    if body.copying != NONE:
        meme = ask(match, np.array([body.copying]), society.acted_on[raider][None], body.plan)[0].item()
    elif value < society.values[raider].max():
        return "A whim: now and then it tries a move that it does not think best."
    if meme == NONE:
        return "A guess: no meme fits this place yet."
    # The part of the meme's range that fits the senses, since its middle may name a tower that is not there.
    least, rest = np.split(weights_of(society, meme), 2)
    fitting = society.acted_on[raider, : len(least)].clip(least, LEVELS - rest)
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
        return "This warband never imitates."
    if me.teacher == NONE:
        if me.fitness > 0 and me.fitness == agents["fitness"].max():
            return "It is the fittest of all, so it learns alone."
        return "No fitter comrade suits it, so it learns alone."
    teacher = match.members[me.teacher]
    other_kind = "" if teacher.kind == student.kind else f", though {teacher.kind.body.one}"
    if teaching == Teaching.ELITE_2013:
        return f"Fitter, and knows this spot best{other_kind}."
    if not teaching.by_likeness:
        return f"The fittest of all{other_kind}."
    return f"Fitter, {me.likeness:.0%} alike{other_kind or ', and of the same kind'}."
