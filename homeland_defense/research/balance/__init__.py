"""The balance tables: what scripted defenders and trained warbands do to each other."""
