"""Training, evaluation and the scripted defenders."""
