"""Levels, brains, settings and the database, on disk."""
