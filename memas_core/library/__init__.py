"""The API for tasks that are written in Python. `memas_core` exports its names."""
