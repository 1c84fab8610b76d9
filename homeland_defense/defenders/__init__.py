"""The scripted defenders."""
