"""One mind: its memes, and how they are searched and taught."""
