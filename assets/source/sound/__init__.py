"""The code that makes the sounds and the music: `uv run python -m assets.source.sound`."""
