"""What only a siege has."""
