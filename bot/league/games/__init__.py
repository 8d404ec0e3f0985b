"""Recording games, putting them right and looking back on them."""
