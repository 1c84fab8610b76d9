"""Bakes assets/sprites from low-poly models. Run `uv run python -m assets.source.graphics`."""
