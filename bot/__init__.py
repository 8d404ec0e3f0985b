"""The Discord bot around the rules in `core`."""
