"""How alike two agents are (14-17)."""

import math

from memas_core.acting import IMPOSSIBLE, read_values
from memas_core.jit.compiled import routine
from memas_core.jit.portable import exp, log
from memas_core.jit.records import Bools, Floats
from memas_core.society import Society


@routine
def softmax(values: Floats, temperature: float, policy: Floats, log_policy: Floats) -> None:
    """The chance of each possible action in turn, and its logarithm. Both are 0 after the last, which adds no term."""
    best, total, count = 0.0, 0.0, 0
    for value in values:
        best = max(best, value)
    for value in values:
        if value != IMPOSSIBLE:
            log_policy[count] = (value - best) / temperature
            policy[count] = exp(log_policy[count])
            total += policy[count]
            count += 1
    log_total = log(total)
    for action in range(len(policy)):
        policy[action] = policy[action] / total if action < count else 0.0
        log_policy[action] = log_policy[action] - log_total if action < count else 0.0


@routine
def most_possible(masks: Bools) -> int:
    """The most actions that are possible in any one state."""
    most = 0
    for mask in masks:
        count = 0
        for possible in mask:
            count += possible
        most = max(most, count)
    return most


@routine
def sample_policies(society: Society, policies: Floats, log_policies: Floats) -> None:
    """Fill [agent, state, action] with what each agent would do in the sampled states."""
    values, temperature = society.advice, society.config.policy_temperature
    for agent in range(policies.shape[0]):
        for state in range(policies.shape[1]):
            read_values(society, agent, society.sample[state], society.sample_masks[state], values)
            softmax(values, temperature, policies[agent, state], log_policies[agent, state])


@routine
def attribute_distance(attributes: Floats, a: int, b: int) -> float:
    """The mean distance over the attributes (14)."""
    distance = 0.0
    for attribute in range(attributes.shape[1]):
        distance += math.fabs(attributes[a, attribute] - attributes[b, attribute])
    return distance / attributes.shape[1]


@routine
def policy_similarity(policies: Floats, log_policies: Floats, a: int, b: int) -> float:
    """exp(-(KL(P‖Q) + KL(Q‖P)) / 2), with each divergence a mean over the sampled states (15, 16)."""
    both_ways = 0.0
    for state in range(policies.shape[1]):
        here = 0.0
        for action in range(policies.shape[2]):
            gap = policies[a, state, action] - policies[b, state, action]
            here += gap * (log_policies[a, state, action] - log_policies[b, state, action])
        both_ways += here
    return exp(-0.5 * both_ways / max(1, policies.shape[1]))


@routine
def similarity(attributes: Floats, policies: Floats, log_policies: Floats, a: int, b: int) -> float:
    """SIM (17)"""
    return (1.0 - attribute_distance(attributes, a, b) + policy_similarity(policies, log_policies, a, b)) / 2


@routine
def most_similarity(attributes: Floats, a: int, b: int) -> float:
    """SIM if their policies were the same. It is far cheaper, and rules most teachers out."""
    return (1.0 - attribute_distance(attributes, a, b) + 1.0) / 2
