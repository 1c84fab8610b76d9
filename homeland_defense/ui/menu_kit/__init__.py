"""What the screens outside a match are built from."""
