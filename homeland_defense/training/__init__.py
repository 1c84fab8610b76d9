"""Training and evaluating warbands with no display."""

TRIALS = 300  # of a course, unless it is given another length
