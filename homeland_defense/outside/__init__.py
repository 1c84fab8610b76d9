"""Raiders and defenders written in Python by other people. See docs/bots.md."""
