"""The method in plain Python, written from the equations: lists of memes, no blocks, no bounds, no bit tricks.

It shares only the kernels' number formats (float32 activations and values), since those decide ties.
"""

import math
import statistics
from dataclasses import dataclass, field

import numpy as np

from memas_core.config import Draw, Resonance, Search, Teaching, Update


class SplitMix:
    def __init__(self, state):
        self.state = int(state)

    def uniform(self):
        z = self.state = (self.state + 0x9E3779B97F4A7C15) % 2**64
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
        return ((z ^ z >> 31) >> 11) / 2**53

    def pick(self, options):
        return options[int(self.uniform() * len(options))] if len(options) > 1 else options[0]


def single(number):
    return float(np.float32(number))


def overlap(x, w):
    return np.minimum(x, w).sum()


def activation(x, w, bias):
    return single(overlap(x, w) / single(bias + w.sum()))


def td_update(config, rate, q, reward, ahead, ended):
    if config.update == Update.TD_FALCON and ended:
        return reward
    if config.update != Update.CONVEX:
        error = reward + (0 if ended else config.discount * ahead) - q
        return float(np.clip(q + rate * error * (1 - q), 0, 1))
    target = reward if ended else (1 - config.discount) * reward + config.discount * ahead
    return float(np.clip(q + rate * (target - q), 0, 1))


@dataclass(eq=False)
class Meme:
    w: np.ndarray
    r: np.ndarray  # the value channel
    reads_first_weight: bool
    lessons: int = 1

    @property
    def value(self):
        return self.r[0] if self.reads_first_weight else self.r[0] / self.r.sum()


@dataclass(eq=False)
class Class:
    depth: int = 0
    memes: list = field(default_factory=list)
    subclasses: list = field(default_factory=list)

    @property
    def w(self):
        return np.min([member.w for member in self.memes + self.subclasses], axis=0)


def as_channel(q):
    return np.array([q, 1 - q])


class Bank:
    """One mind's memes for one action. Exact search has no twin but the flat scan."""

    def __init__(self, config, features, levels):
        self.config, self.levels, self.bias = config, levels, config.choice_bias * levels
        self.grain = 2.0 ** ((features * levels).bit_length() - 24)
        self.root, self.memes = Class(), []

    def ranked(self, members, x):
        """The most active first, and the oldest first among equals."""
        return sorted(members, key=lambda member: -activation(x, member.w, self.bias))

    def smallest_class(self, x):
        home = self.root
        while home.subclasses:
            home = self.ranked(home.subclasses, x)[0]
        return home

    def contenders(self, x):
        """The memes that the uncommitted one does not beat, best first."""
        uncommitted = activation(x, np.full(len(x), float(self.levels)), self.bias)
        ranked = self.ranked(self.smallest_class(x).memes, x)
        return [meme for meme in ranked if activation(x, meme.w, self.bias) >= uncommitted]

    def winner(self, x):
        return next(iter(self.contenders(x.astype(float))), None)

    def assimilate(self, x, q):
        config, x, r, beta = self.config, x.astype(float), as_channel(q), self.config.learning_rate
        rejected = -1  # match tracking: the state overlap of the last meme to be reset
        for meme in self.contenders(x):
            common = overlap(x, meme.w)
            if common < single(config.state_vigilance * x.sum()) or common <= rejected:
                continue
            if overlap(r, meme.r) >= config.value_vigilance - 1e-12:
                w = beta * np.minimum(x, meme.w) + (1 - beta) * meme.w
                meme.w = np.floor(w / self.grain) * self.grain
                if config.resonance in (Resonance.AND, Resonance.LEAST):
                    meme.r = beta * np.minimum(r, meme.r) + (1 - beta) * meme.r
                elif config.resonance == Resonance.OVERWRITE:
                    meme.r = as_channel(single(beta * q + (1 - beta) * meme.value))
            elif common == x.sum():
                meme.w, meme.r = x, as_channel(single(q))
            else:
                rejected = common
                continue
            meme.lessons += 1
            return
        home = self.smallest_class(x)
        self.memes.append(Meme(x, as_channel(single(q)), config.resonance == Resonance.LEAST))
        home.memes.append(self.memes[-1])
        if (
            config.search == Search.GREEDY
            and len(home.memes) > config.class_size
            and home.depth < config.class_depth
        ):
            self.split(home)

    def split(self, home):
        """Alg. 5"""
        initial = (1 - self.config.state_vigilance) ** (1 / self.config.class_depth)
        vigilance = single(round(min(self.config.state_vigilance, 1 - initial ** (home.depth + 1)), 6))
        for meme in home.memes:
            least = single(vigilance * meme.w.sum())
            ranked = self.ranked(home.subclasses, meme.w)
            matching = [c for c in ranked if overlap(meme.w, c.w) >= least and overlap(meme.w, c.w) > 0]
            if not matching:
                home.subclasses.append(Class(home.depth + 1))
            (matching[0] if matching else home.subclasses[-1]).memes.append(meme)
        home.memes = []


def softmax(values, temperature):
    powers = np.exp((np.array(values) - max(values)) / temperature)
    return powers / powers.sum()


def similarity(attributes_a, attributes_b, policies_a, policies_b):
    """(14-17). A policy is a distribution over the possible actions of one sampled state."""

    def divergence(ps, qs):
        return statistics.fmean(np.sum(p * np.log(p / q)) for p, q in zip(ps, qs, strict=True))

    by_attributes = 1 - np.mean(np.abs(attributes_a - attributes_b))
    by_policy = math.exp(-(divergence(policies_a, policies_b) + divergence(policies_b, policies_a)) / 2)
    return (by_attributes + by_policy) / 2


def k_means(points, radius):
    """Each point's cluster, with as few as bring the root mean square distance within `radius`."""
    centres, labels = [points.mean(axis=0)], np.zeros(len(points), int)

    def distances():
        return ((points[:, None] - np.array(centres)) ** 2).sum(axis=2)

    while True:
        for _ in range(8):
            centres = [points[labels == k].mean(axis=0) if k in labels else c for k, c in enumerate(centres)]
            labels = distances().argmin(axis=1)
        if distances().min(axis=1).mean() <= radius**2 or len(centres) == 8:
            return labels
        centres.append(points[distances().min(axis=1).argmax()])
        labels = distances().argmin(axis=1)


def entropy(labels):
    shares = np.unique(labels, return_counts=True)[1] / len(labels)
    return -np.sum(shares * np.log(shares))


def normalised_entropy(labels):
    return entropy(labels) / math.log(len(set(labels))) if len(set(labels)) > 1 else 0.0


@dataclass
class Agent:
    attributes: np.ndarray
    newcomer: bool
    banks: list
    fitness: float = 0.0
    teacher: "Agent | None" = None
    imitation_chance: float = 0.0
    follows: bool = False
    appraisal: dict | None = None  # for the coming action: action -> (value, meme)
    step: tuple = ()

    __eq__ = object.__eq__


class Society:
    def __init__(self, config, shape, attributes, newcomers, stream):
        self.config, self.shape, self.stream = config, shape, SplitMix(stream[0])
        self.agents = [
            Agent(
                np.array(row), new, [Bank(config, shape.features, shape.levels) for _ in range(shape.banks)]
            )
            for row, new in zip(attributes, newcomers, strict=True)
        ]
        self.trials, self.met, self.k1, self.k2 = 0, [], 0.5, 0.5

    def facing(self, agent, senses, action):
        return agent.banks[self.shape.bank_of_action[action]], senses[action % len(senses)]

    def appraise(self, agent, senses, possible):
        appraisal = {}
        for action in np.flatnonzero(possible):
            bank, x = self.facing(agent, senses, action)
            meme = bank.winner(x)
            appraisal[action] = (meme.value if meme else self.config.initial_value), meme
        return appraisal

    def values(self, agent, senses, possible):
        return {action: value for action, (value, _) in self.appraise(agent, senses, possible).items()}

    def best_activation(self, agent, senses, possible):
        found = [
            (*self.facing(agent, senses, a), m)
            for a, (_, m) in self.appraise(agent, senses, possible).items()
        ]
        return max((activation(x, meme.w, bank.bias) for bank, x, meme in found if meme), default=0)

    def greedy(self, values):
        return self.stream.pick([action for action, value in values.items() if value == max(values.values())])

    def begin(self, index):
        me = self.agents[index]
        me.appraisal = None
        if self.config.imitation_draw == Draw.EACH_TRIAL:
            me.follows = self.stream.uniform() < me.imitation_chance

    def act(self, index, senses, possible):
        me, config, draw = self.agents[index], self.config, self.stream.uniform
        appraisal = me.appraisal or self.appraise(me, senses, possible)
        each_trial = config.imitation_draw == Draw.EACH_TRIAL
        if me.teacher and (me.follows if each_trial else draw() < me.imitation_chance):
            if config.teaching == Teaching.ELITE_2013:
                fitter = [other for other in self.agents if other.fitness > me.fitness]
                scores = [other.fitness * self.best_activation(other, senses, possible) for other in fitter]
                me.teacher = fitter[np.argmax(scores)] if any(scores) else me.teacher
            values, eta = self.values(me.teacher, senses, possible), config.variation_strength
            for action in values:
                if config.teaching != Teaching.ADVICE and draw() < config.variation_chance:
                    values[action] = eta * draw() + (1 - eta) * values[action]
            action = self.greedy(values)
        elif draw() < max(
            config.exploration_floor, config.exploration - config.exploration_decay * self.trials
        ):
            action = self.stream.pick(list(appraisal))
        else:
            action = self.greedy({action: value for action, (value, _) in appraisal.items()})
        me.step = *self.facing(me, senses, action), *appraisal[action]
        self.met.append((senses, possible))
        return action

    def learn(self, index, reward, senses, possible, ended):
        me, config = self.agents[index], self.config
        bank, x, q, meme = me.step
        lessons = meme.lessons if meme else 0
        rate = max(config.td_rate, 1 / (1 / config.first_td_rate + lessons) if config.first_td_rate else 0)
        me.appraisal = None if ended else self.appraise(me, senses, possible)
        ahead = 0 if ended else max(value for value, _ in me.appraisal.values())
        bank.assimilate(x, td_update(config, rate, q, reward, ahead, ended))

    def finish(self, index, success):
        me = self.agents[index]
        me.fitness = (1 - self.config.fitness_fade) * me.fitness + success

    def end_trial(self):
        self.trials += 1
        if self.trials % self.config.refresh_trials:
            return
        elite = max(self.agents, key=lambda agent: agent.fitness)
        follows_elite = self.config.teaching in (Teaching.MEMAS_C, Teaching.ELITE_2013, Teaching.ADVICE)
        for me in self.agents:
            me.imitation_chance = 1 - me.fitness / elite.fitness if elite.fitness else 0
            me.teacher = elite if follows_elite and me.fitness < elite.fitness else None
        if self.config.teaching.by_likeness and elite.fitness:
            self.like_attracts_like(elite.fitness)

    def like_attracts_like(self, best):
        """(18-20)"""
        config, agents = self.config, self.agents
        sample = self.met[::31][-config.sampled_states :]
        policies = [
            [
                softmax(list(self.values(agent, *state).values()), config.policy_temperature)
                for state in sample
            ]
            for agent in agents
        ]
        points = [
            [
                *agent.attributes / math.sqrt(2 * len(agent.attributes)),
                *np.hstack(own) / math.sqrt(4 * len(own)),
            ]
            for agent, own in zip(agents, policies, strict=True)
        ]
        variety, spread = {
            Teaching.MEMAS_E: (normalised_entropy, statistics.pstdev),
            Teaching.MEMAS_E_2013: (entropy, statistics.pvariance),
        }[config.teaching]
        self.k1 = config.likeness_weight * variety(k_means(np.array(points), config.cluster_radius))
        self.k2 = config.fitness_weight * spread(agent.fitness / best for agent in agents)
        for me, mine in zip(agents, policies, strict=True):
            others = [
                (other, similarity(me.attributes, other.attributes, mine, theirs))
                for other, theirs in zip(agents, policies, strict=True)
                if other is not me
            ]
            kin = [sim for other, sim in others if (other.attributes == me.attributes).all()] or [1]
            options = [] if me.newcomer else [(None, self.k1 * np.mean(kin) + self.k2 * me.fitness / best)]
            options += [
                (o, self.k1 * sim + self.k2 * o.fitness / best) for o, sim in others if o.fitness > me.fitness
            ]
            me.teacher = max(options, key=lambda option: option[1], default=[None])[0]
