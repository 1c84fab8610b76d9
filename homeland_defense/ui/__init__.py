"""The window: input becomes commands, events become pictures and sound."""
