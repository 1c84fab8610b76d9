"""Training and evaluating warbands with no display."""
