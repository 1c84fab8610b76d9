class ExperimentError(Exception):
    """Something that the user can put right. Its message names the cause."""
