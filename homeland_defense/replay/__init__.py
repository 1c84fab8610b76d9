"""Replays: the file, the player's history of them, and playback."""
