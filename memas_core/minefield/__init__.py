"""The papers' minefield: tanks with short sonars cross a field of mines to a target."""
