"""The decorator for kernels that drive the simulation."""

from pathlib import Path

from homeland_defense.sim.compiled import SIM_SOURCES
from memas_core.compiled import kernel_decorator

kernel = kernel_decorator(SIM_SOURCES, Path(__file__).parent)
