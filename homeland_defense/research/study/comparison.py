"""MeMAS-E against MeMAS-C, within each participant. A difference is always E less C."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from homeland_defense.research.study.questions import SCALE
from homeland_defense.research.study.statistics import Summary, holm, rank_sum, signed_rank, summarise
from homeland_defense.storage.ratings import RatedMatch

FEWEST_PEOPLE = 10  # for a verdict
FEWEST_IN_EACH_ORDER = 3
ALPHA = 0.05
WIDEST = SCALE[-1] - SCALE[0]
DIFFERENCES = range(-WIDEST, WIDEST + 1)

Pair = tuple[RatedMatch, RatedMatch]  # one participant's ratings of MeMAS-E and of MeMAS-C


@dataclass(frozen=True)
class Difference(Summary):
    distribution: tuple[int, ...] = ()  # how many people gave each of DIFFERENCES
    w: float | None = None
    p: float | None = None
    p_corrected: float | None = None
    effect_size: float | None = None
    verdict: str = ""


@dataclass(frozen=True)
class OrderEffect:
    e_first: Summary  # the difference among those who met MeMAS-E first
    c_first: Summary
    second_gains: float | None  # what an opponent gains by being met second
    difference_balanced: float | None  # with both orders given equal weight
    p: float | None
    p_corrected: float | None
    verdict: str


def compare(pairs: Sequence[Pair], keys: Sequence[str]) -> dict[str, tuple[Difference, OrderEffect]]:
    """By question. Each kind of test is corrected for the number of questions."""
    orders = [(_differences(pairs, key, 1), _differences(pairs, key, 2)) for key in keys]
    tests = [signed_rank(early + late) if early + late else None for early, late in orders]
    corrected = holm([test.p if test else None for test in tests])
    order_ps = [rank_sum(*both) if _in_both_orders(*both) else None for both in orders]
    found = {}
    for index, (key, (early, late), test) in enumerate(zip(keys, orders, tests, strict=True)):
        counts = Counter(early + late)
        difference = Difference(
            **vars(_summary(early + late)),
            distribution=tuple(counts[value] for value in DIFFERENCES),
            **(vars(test) if test else {}),
            p_corrected=corrected[index],
            verdict=_verdict(early, late, corrected[index], test.effect_size if test else 0),
        )
        found[key] = difference, _order_effect(early, late, order_ps[index], holm(order_ps)[index])
    return found


def _differences(pairs: Sequence[Pair], key: str, position: int) -> list[int]:
    answers = ((getattr(e, key), getattr(c, key)) for e, c in pairs if e.position == position)
    return [e - c for e, c in answers if e and c]


def _summary(differences: list[int]) -> Summary:
    return summarise(differences, -WIDEST, WIDEST)


def _in_both_orders(early: list[int], late: list[int]) -> bool:
    return min(len(early), len(late)) >= FEWEST_IN_EACH_ORDER


def _too_few(early: list[int], late: list[int]) -> str | None:
    if (people := len(early) + len(late)) < FEWEST_PEOPLE:
        return f"Too few people: {people} of {FEWEST_PEOPLE}"
    return None if _in_both_orders(early, late) else "Too few people in one order"


def _verdict(early: list[int], late: list[int], p: float | None, effect: float) -> str:
    if lack := _too_few(early, late):
        return lack
    if p is None or p >= ALPHA:
        return "No clear difference"
    # Where more people had one order, a liking for the second match can pass for a liking for one opponent.
    if (fmean(early) + fmean(late)) * effect <= 0:
        return "Unclear: the order may explain it"
    return f"{'MeMAS-E' if effect > 0 else 'MeMAS-C'} is rated higher"


def _order_effect(early: list[int], late: list[int], p: float | None, corrected: float | None) -> OrderEffect:
    gain = balanced = None
    if early and late:
        gain, balanced = (fmean(late) - fmean(early)) / 2, (fmean(late) + fmean(early)) / 2
    clear = gain and corrected is not None and corrected < ALPHA
    found = (
        f"The {'second' if (gain or 0) > 0 else 'first'} is favoured" if clear else "No clear order effect"
    )
    return OrderEffect(
        _summary(early), _summary(late), gain, balanced, p, corrected, _too_few(early, late) or found
    )
