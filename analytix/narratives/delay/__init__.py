"""How far filed completion dates have moved, beside peers and beside what else is on record."""
