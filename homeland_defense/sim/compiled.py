"""The decorator for the simulation's kernels."""

from pathlib import Path

from memas_core.compiled import kernel_decorator

SIM_SOURCES = Path(__file__).parent

kernel = kernel_decorator(SIM_SOURCES)
