"""The papers' siege and escort experiments."""
