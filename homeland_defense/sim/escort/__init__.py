"""What only an escort has."""
