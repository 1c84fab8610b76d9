"""Sprites, sounds, fonts and the shipped brains."""
