"""Who has succeeded in a trial, where the task does not say."""

import numpy as np

from memas_core.jit.records import Bools, Table
from memas_core.library.desk import Turn


def ahead_of_the_rest(turns: Table[Turn]) -> Bools:
    """Those who earned at least the median, and more than the worst.

    Where all earned the same, as in a team with one reward, earnings tell nobody apart. Then those succeed whose
    predictions erred least, since they know the task best. Where all earned nothing, nobody succeeds.
    """
    played, scores = turns["begun"], turns["earned"]
    if not scores[played].any():
        return np.zeros(len(turns), np.bool_)
    if np.count_nonzero(played) == 1:
        return played.copy()
    if np.ptp(scores[played]) == 0:
        scores = -turns["surprise"] / np.maximum(1, turns["steps"])
    return (scores >= np.median(scores[played])) & (scores > scores[played].min())


def at_least_median(turns: Table[Turn]) -> Bools:
    """The rule that minds in files of version 1 were trained by, and go on by."""
    earned = turns["earned"][turns["begun"]]
    return turns["earned"] >= (np.median(earned) if len(earned) else 0)
