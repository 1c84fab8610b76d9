"""The screens that list, inspect and train saved brains."""
