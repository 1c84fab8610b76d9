"""The rules that every mode shares."""
