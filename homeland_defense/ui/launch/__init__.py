"""Into a match or a replay and out again: the wait, the recording, and what follows."""
