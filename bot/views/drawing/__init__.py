"""Drawing with Pillow. Not for the event loop, and for one thread at a time."""
