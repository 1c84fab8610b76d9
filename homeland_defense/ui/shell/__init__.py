"""The window, and what it gives every screen: input, sound, and a thread for the disk."""
