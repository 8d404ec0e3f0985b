"""Who is in the league."""
