"""What the bot keeps up to date in Discord."""
