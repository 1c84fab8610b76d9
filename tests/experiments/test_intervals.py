import math

import numpy as np
import pytest
from matplotlib.container import ErrorbarContainer

from memas_core.experiments import plots
from memas_core.experiments.claims import Claim, Unit, above, mean_of
from memas_core.experiments.results import Results

APART = np.array(
    [[0.02, 0.9], [0.3, 0.99]]
)  # [run, point]: Student's interval for two runs is far wider than 1


def results_of(column, samples):
    def runs(rows):
        return [{"curves": {"trial": [1, 2], column: row}} for row in rows.tolist()]

    return Results(
        2, [1, 2], [({"teaching": "memas-e"}, runs(samples)), ({"teaching": "solo"}, runs(samples[::-1]))]
    )


def extent(draw):
    """The lowest and the highest point of all the bands and error bars."""
    axes = plots.panels(1, 1)[1][0, 0]
    draw(axes)
    shapes = [*axes.collections]
    shapes += [lines for each in axes.containers if isinstance(each, ErrorbarContainer) for lines in each[2]]
    heights = np.concatenate([path.vertices[:, 1] for shape in shapes for path in shape.get_paths()])
    return pytest.approx((heights.min(), heights.max()))


@pytest.mark.parametrize(("column", "most"), [("success_thin", 1), ("diversity", math.log2(5))])
def test_curves_and_their_differences_stay_in_the_possible_range(column, most):
    results = results_of(column, APART * most)
    assert extent(lambda axes: plots.curves(axes, results, "teaching", column, "")) == (0, most)
    assert extent(lambda axes: plots.gap_curve(axes, results, "memas-e", "solo", column, "")) == (-most, most)


def test_bars_stay_in_the_possible_range():
    assert extent(lambda axes: plots.bars(axes, ["a", "b"], {"solo": APART})) == (0, 1)


def test_an_interval_inside_the_range_is_drawn_whole():
    samples = np.array([[0.49], [0.5], [0.51]])
    assert extent(lambda axes: plots.band(axes, [1], samples, "solo")) == mean_of(samples[:, 0])[1:]


def test_a_claims_interval_stays_in_the_possible_range():
    assert Claim("", "", "", mean_of(APART[:, 0]), Unit.SHARE).found == "16.0% [0.0%, 100.0%]"
    assert above("", "", "", APART[:, 0]).estimate[1:] == (-1, 1)
