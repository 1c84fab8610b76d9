"""A held bundle remembers the addresses of its arrays, so it must never lend them to another."""

import copy
from typing import NamedTuple

import numpy as np
import pytest

from memas_core.jit.bundles import bundle, held
from memas_core.jit.compiled import kernel
from memas_core.jit.records import Ints, Record, copy_state


class Clock(Record):
    ticks: int


@bundle
class Inner(NamedTuple):
    clock: Clock
    counts: Ints


@bundle
class Outer(NamedTuple):
    steps: Ints
    inner: Inner


@kernel
def add_steps(outer):
    outer.inner.clock.ticks += 1
    for index in range(len(outer.steps)):
        outer.inner.counts[index] += outer.steps[index]


def new_outer():
    return Outer(np.array([1, 2]), Inner(Clock.one(), np.zeros(2, np.int64)))


def test_held_bundles_work_on_their_own_arrays_at_every_call():
    plain, other = new_outer(), held(new_outer())
    first = held(plain)
    for outer in first, other, first, held(first), plain:
        add_steps(outer)
    first.steps[0] = 10
    add_steps(first)
    assert (plain.inner.clock.ticks, *plain.inner.counts) == (5, 14, 10)
    assert (other.inner.clock.ticks, *other.inner.counts) == (1, 1, 2)


@pytest.mark.parametrize(
    "duplicate",
    [
        copy_state,
        copy.deepcopy,
        lambda outer: outer._replace(inner=copy_state(outer.inner)),
        lambda outer: held(outer._replace(inner=copy_state(outer.inner))),
    ],
)
def test_a_copy_of_a_held_bundle_leaves_the_original_alone(duplicate):
    original = held(new_outer())
    add_steps(original)
    other = duplicate(original)
    add_steps(other)
    add_steps(other)
    assert ([*original.inner.counts], [*other.inner.counts]) == ([1, 2], [3, 6])
