"""One file for each top-level command: read the input, call one operation, show the answer."""
