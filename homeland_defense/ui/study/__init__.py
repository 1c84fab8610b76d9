"""The screens of a blind study, and its results."""
