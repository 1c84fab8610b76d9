"""Who learns from whom. Teachers are chosen again at fixed points of a task's own time."""

import math

import numpy as np

from memas_core.config import Teaching
from memas_core.jit.compiled import allocating, inlined, routine, shared
from memas_core.jit.records import Floats, Ints, Table
from memas_core.learner.memes import NONE
from memas_core.society import Agent, Society
from memas_core.teaching.clusters import MOST_CLUSTERS, cluster, place_agents, size_entropy
from memas_core.teaching.likeness import most_possible, most_similarity, sample_policies, similarity

MOST_CANDIDATES = 64  # keeps the cost linear; up to this many agents, the choice is (18) exactly


@inlined
def end_trial(society: Society) -> None:
    """Every agent has had its turn."""
    if count_trial(society):
        choose_teachers(society)


@inlined
def count_trial(society: Society) -> bool:
    """Lower ε, and say whether teachers are due. Both go by the trials done, so training can stop and go on."""
    config, tally = society.config, society.tally
    tally.trials += 1
    falling = config.exploration - config.exploration_decay * tally.trials
    tally.exploration = max(config.exploration_floor, falling)
    return tally.trials % config.refresh_trials == 0


@shared
def choose_teachers(society: Society) -> None:
    """Set each agent's teacher, and its chance of imitating."""
    if choose_by_fitness(society):
        sample_and_choose_by_likeness(society)


@inlined
def choose_by_fitness(society: Society) -> bool:
    """Do all that fitness alone decides. Returns whether teachers have still to be chosen by likeness."""
    elite, teaching = fittest(society.agents), society.config.teaching
    best_fitness = society.agents[elite].fitness
    for me in society.agents:
        me.teacher, me.likeness = NONE, 0.0
        me.imitation_chance = 1.0 - me.fitness / best_fitness if best_fitness > 0.0 else 0.0  # (12)
    if teaching == Teaching.SOLO:
        return False
    if teaching == Teaching.MEMAS_E or teaching == Teaching.MEMAS_E_2013:
        if best_fitness > 0.0 and len(society.agents) == 1:  # a lone agent has nobody to be compared with
            society.tally.k1, society.tally.k2, society.tally.clusters = 0.0, 0.0, 1
        return best_fitness > 0.0 and len(society.agents) > 1
    if teaching == Teaching.MEMAS_C or teaching == Teaching.ADVICE or teaching == Teaching.ELITE_2013:
        for me in society.agents:
            if me.fitness < best_fitness:
                me.teacher = elite  # (10); under the 2013 rule, `act` chooses again for each state
        return False
    raise ValueError("no rule for choosing teachers is written for this value of `teaching`")


@allocating
def sample_and_choose_by_likeness(society: Society) -> None:
    count, states = len(society.agents), min(society.tally.states_sampled, len(society.sample))
    actions = most_possible(society.sample_masks[:states])
    policies, log_policies = np.empty((count, states, actions)), np.empty((count, states, actions))
    sample_policies(society, policies, log_policies)
    choose_by_likeness(society, policies, log_policies)


@allocating
def choose_by_likeness(society: Society, policies: Floats, log_policies: Floats) -> None:
    """MeMAS-E: weigh likeness (19) against fitness (20), then choose for each student (18)."""
    agents, tally, config = society.agents, society.tally, society.config
    count, states, actions = policies.shape
    best_fitness = agents[fittest(agents)].fitness

    points = np.empty((count, society.attributes.shape[1] + states * actions))
    labels, sizes = np.empty(count, np.int64), np.zeros(MOST_CLUSTERS, np.int64)
    place_agents(society.attributes, policies, points)
    tally.clusters = cluster(points, config.cluster_radius, labels, sizes)
    of_2017, variance = config.teaching == Teaching.MEMAS_E, fitness_variance(agents, best_fitness)
    tally.k1 = config.likeness_weight * size_entropy(sizes, of_2017)
    tally.k2 = config.fitness_weight * (math.sqrt(variance) if of_2017 else variance)

    candidates = np.empty(min(count, MOST_CANDIDATES), np.int64)
    for agent in range(
        count if config.transmission else 0
    ):  # a cluster may hide a kind, and each needs its own
        labels[agent] = agents[agent].kind % MOST_CLUSTERS
    shortlist(agents, labels, candidates)
    for student in range(count):
        choose_fit_and_alike(society, student, candidates, policies, log_policies, best_fitness)


@inlined
def choose_fit_and_alike(
    society: Society,
    student: int,
    candidates: Ints,
    policies: Floats,
    log_policies: Floats,
    best_fitness: float,
) -> None:
    """The fitter agent with the highest K1·SIM + K2·F/F_best (18).

    The student scores itself too, with its mean SIM to its own kind, and learns alone if no teacher beats that.
    Otherwise the best of a weak kind would have to copy another kind.
    """
    me, k1, k2 = society.agents[student], society.tally.k1, society.tally.k2
    highest = -1.0
    for candidate in candidates:
        fitness = society.agents[candidate].fitness
        merit = k2 * fitness / best_fitness
        if (
            fitness > me.fitness
            and k1 * most_similarity(society.attributes, student, candidate) + merit > highest
        ):
            likeness = similarity(society.attributes, policies, log_policies, student, candidate)
            if k1 * likeness + merit > highest:
                me.teacher, me.likeness, highest = candidate, likeness, k1 * likeness + merit
    merit = k2 * me.fitness / best_fitness
    if me.newcomer or me.teacher == NONE or highest > k1 + merit:
        return
    kin, kin_likeness = 0, 0.0
    for candidate in candidates:
        if society.agents[candidate].kind == me.kind and candidate != student:
            kin += 1
            kin_likeness += similarity(society.attributes, policies, log_policies, student, candidate)
    if highest <= k1 * (kin_likeness / kin if kin else 1.0) + merit:
        me.teacher, me.likeness = NONE, 0.0


@routine
def fittest(agents: Table[Agent]) -> int:
    best = 0
    for agent in range(len(agents)):
        if agents[agent].fitness > agents[best].fitness:
            best = agent
    return best


@routine
def fitness_variance(agents: Table[Agent], best_fitness: float) -> float:
    """The variance of F/F_best, for (20). That of raw counts would grow without bound and swamp K1."""
    mean, variance = 0.0, 0.0
    for me in agents:
        mean += me.fitness / best_fitness / len(agents)
    for me in agents:
        gap = me.fitness / best_fitness - mean
        variance += gap * gap / len(agents)
    return variance


@routine
def shortlist(agents: Table[Agent], labels: Ints, candidates: Ints) -> None:
    """Fill `candidates` with the fittest of each cluster in turn. It overwrites `labels`."""
    found, label = 0, 0
    while found < len(candidates):
        best = NONE
        for agent in range(len(agents)):
            if labels[agent] == label and (best == NONE or agents[agent].fitness > agents[best].fitness):
                best = agent
        if best != NONE:
            candidates[found], labels[best] = best, NONE
            found += 1
        label = (label + 1) % MOST_CLUSTERS
