"""k-means over the agents, with the number of clusters taken from the data, and the entropy that gives K1."""

import math

import numpy as np

from memas_core.jit.compiled import allocating, routine
from memas_core.jit.portable import log
from memas_core.jit.records import Floats, Ints

MOST_CLUSTERS = 8
MOST_ROUNDS = 8


@routine
def place_agents(attributes: Floats, policies: Floats, points: Floats) -> None:
    """One point an agent, scaled so that attributes and policies each add at most 1/2 to a squared distance."""
    traits, states, actions = attributes.shape[1], policies.shape[1], policies.shape[2]
    trait_scale, policy_scale = math.sqrt(0.5 / traits), math.sqrt(0.25 / max(1, states))
    for agent in range(len(points)):
        for trait in range(traits):
            points[agent, trait] = trait_scale * attributes[agent, trait]
        for state in range(states):
            for action in range(actions):
                points[agent, traits + state * actions + action] = (
                    policy_scale * policies[agent, state, action]
                )


@routine
def assign(points: Floats, centres: Floats, count: int, labels: Ints) -> tuple[int, float]:
    """Give each point its nearest centre. Returns how many changed, and the mean squared distance."""
    changed, spread = 0, 0.0
    for point in range(len(points)):
        label, least = 0, math.inf
        for centre in range(count):
            distance = squared_distance(points[point], centres[centre])
            if distance < least:
                label, least = centre, distance
        changed += label != labels[point]
        labels[point] = label
        spread += least
    return changed, spread / len(points)


@routine
def squared_distance(a: Floats, b: Floats) -> float:
    total = 0.0
    for axis in range(len(a)):
        total += (a[axis] - b[axis]) * (a[axis] - b[axis])
    return total


@routine
def recentre(points: Floats, labels: Ints, count: int, centres: Floats, sizes: Ints) -> None:
    for centre in range(count):
        sizes[centre] = 0
    for point in range(len(points)):
        centre = labels[point]
        sizes[centre] += 1
        share = 1.0 / sizes[centre]
        for axis in range(points.shape[1]):
            centres[centre, axis] += share * (points[point, axis] - centres[centre, axis])


@allocating
def cluster(points: Floats, radius: float, labels: Ints, sizes: Ints) -> int:
    """Add centres, each at the worst-served point, until points lie within `radius` (root mean square) of theirs.

    Fills `labels` [point] and `sizes` [MOST_CLUSTERS], and returns the number of centres.
    """
    centres = np.zeros((MOST_CLUSTERS, points.shape[1]))
    for point in range(len(points)):
        labels[point] = 0
    for count in range(1, MOST_CLUSTERS + 1):
        if count > 1:
            farthest, most = 0, 0.0
            for point in range(len(points)):
                distance = squared_distance(points[point], centres[labels[point]])
                if distance > most:
                    farthest, most = point, distance
            for axis in range(points.shape[1]):
                centres[count - 1, axis] = points[farthest, axis]
            assign(points, centres, count, labels)
        for _ in range(MOST_ROUNDS):
            recentre(points, labels, count, centres, sizes)
            changed, spread = assign(points, centres, count, labels)
            if changed == 0:
                break
        if spread <= radius * radius:
            break
    recentre(points, labels, count, centres, sizes)
    return count


@routine
def size_entropy(sizes: Ints, normalised: bool) -> float:
    """0 for a single cluster. If `normalised` (19), it is 1 for clusters of equal size."""
    total, filled, entropy = 0, 0, 0.0
    for size in sizes:
        total += size
        filled += size > 0
    for size in sizes:
        if size > 0:
            entropy += size / total * log(total / size)
    if filled < 2:
        return 0.0
    return entropy / log(float(filled)) if normalised else entropy
