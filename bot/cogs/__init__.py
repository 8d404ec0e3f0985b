"""Slash commands and buttons: read the input, call one operation, show the answer."""
