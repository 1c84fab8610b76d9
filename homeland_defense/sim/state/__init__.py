"""A match as arrays: the tables that never change, the world that does, and its events and commands."""
