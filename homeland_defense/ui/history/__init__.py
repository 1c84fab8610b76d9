"""The list of recorded matches."""
