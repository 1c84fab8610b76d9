"""A tower-defense game whose raiders learn."""
