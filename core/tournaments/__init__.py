"""The rules of a tournament."""
