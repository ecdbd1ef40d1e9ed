"""How any surface shows a verified answer, and opens the source behind a citation."""
