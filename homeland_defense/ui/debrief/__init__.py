"""The pages of the debrief, each drawn from the chronicle of a finished match."""
