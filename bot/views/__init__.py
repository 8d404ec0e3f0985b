"""Values in, replies out."""
