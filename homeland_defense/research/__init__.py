"""Measuring the game: balance tables, experiments and rating studies."""
