"""Tournaments, whose games are ordinary games of the log."""
