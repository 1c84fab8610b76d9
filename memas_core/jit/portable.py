"""`exp` and `log` from + - * / alone: the C library's differ in their last bits between machines."""

from memas_core.jit.compiled import routine

LN2 = 0.6931471805599453
SQRT2 = 1.4142135623730951


@routine
def exp(x: float) -> float:
    """e^x for x <= 0, to about 1e-9: a short series for e^(x/256), squared eight times."""
    y = max(x, -60.0) / 256.0
    power = 1.0 + y * (1.0 + y * (1 / 2 + y * (1 / 6 + y * (1 / 24 + y * (1 / 120)))))
    for _ in range(8):
        power *= power
    return power


@routine
def log(x: float) -> float:
    """The natural logarithm for x >= 1, to about 1e-10."""
    halvings = 0
    while x > SQRT2:
        x *= 0.5
        halvings += 1
    t = (x - 1.0) / (x + 1.0)
    u = t * t
    series = 1.0 + u * (1 / 3 + u * (1 / 5 + u * (1 / 7 + u * (1 / 9 + u * (1 / 11)))))
    return halvings * LN2 + 2.0 * t * series
