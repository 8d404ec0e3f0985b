"""The rules of a league: pure functions that use the standard library alone."""
