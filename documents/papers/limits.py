"""How much one buyer may upload. docs/limits.md states the same figures."""

LARGEST_MEGABYTES = 15
LARGEST_BYTES = LARGEST_MEGABYTES * 2**20
MOST_PAGES = 120
MOST_CHARACTERS = 500_000
MOST_PAPERS = 20
MOST_WAITING = 3
