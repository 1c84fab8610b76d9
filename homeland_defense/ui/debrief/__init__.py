"""What follows a match: its result, the pages that explain it, and the rating."""
