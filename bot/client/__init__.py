"""What makes Discord work. Nothing here knows of any one command."""
