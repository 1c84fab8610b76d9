"""Every screen but the match."""
