"""A match as Python drives it: its state, its log, and what is said of it in words."""
