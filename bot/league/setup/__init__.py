"""A league's seasons, rules, settings and channel."""
