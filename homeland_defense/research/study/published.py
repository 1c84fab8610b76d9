"""The ratings that the papers report."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Published:
    source: str
    people: int
    ratings: dict[str, tuple[tuple[float, float], ...]]  # by opponent: each question's mean and variance
    raiders_won: dict[str, float] | None = None  # their "success rate", which they do not define


_ZENG, _CHEN = "Zeng et al. 2017", "Chen et al. 2013"

PUBLISHED = {
    "siege": [
        Published(
            _ZENG,
            20,
            {
                "memas-e": ((4.20, 0.66), (3.90, 0.79), (3.95, 0.55)),
                "memas-c": ((3.10, 0.69), (3.05, 0.75), (3.25, 0.79)),
            },
            {"memas-e": 0.65, "memas-c": 0.40},
        )
    ],
    "escort": [
        Published(
            _CHEN,
            21,
            {
                "memas-e": ((4.24, 0.47), (3.60, 0.90), (3.88, 0.50)),
                "memas-c": ((3.07, 0.72), (2.93, 0.72), (3.12, 0.50)),
            },
            {"memas-e": 0.52, "memas-c": 0.29},
        )
    ],
    "observer": [
        Published(
            _ZENG,
            20,
            {
                "memas-e": ((3.80, 0.76), (4.20, 0.46), (3.90, 0.39)),
                "memas-c": ((2.85, 0.63), (3.30, 0.51), (3.05, 0.85)),
            },
        ),
        Published(
            _CHEN,
            18,
            {
                "memas-e": ((3.78, 0.73), (3.89, 0.43), (3.89, 0.32)),
                "memas-c": ((2.56, 0.50), (2.42, 0.31), (2.58, 0.34)),
            },
        ),
    ],
}
