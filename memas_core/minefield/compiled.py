"""The decorator for the minefield's kernels."""

from pathlib import Path

from memas_core.compiled import kernel_decorator

kernel = kernel_decorator(Path(__file__).parent)
