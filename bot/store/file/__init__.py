"""A guild's file as a whole: opening, upgrading, backing up and restoring it."""
