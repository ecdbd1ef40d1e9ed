"""How much one import takes on. docs/limits.md states the same figures."""

MEGABYTE = 1024 * 1024

# Whatever is held whole: an upload, a download, a workbook, a page or a document.
FILE_BYTES = 100 * MEGABYTE
EXPANDED_BYTES = 300 * MEGABYTE
WORKBOOK_MEMORY = 2048 * MEGABYTE
ROWS = 500_000
CELLS = 10_000_000

# Delimited text and lists of JSON records, which are read from disk a piece at a time.
STREAMED_BYTES = 4096 * MEGABYTE
STREAMED_ROWS = 5_000_000
EXPANSION = 50
ROW_CHARACTERS = 2_000_000

COLUMNS = 500
CELL_CHARACTERS = 100_000
NESTING = 40
ROWS_ABOVE_HEADER = 30
DOWNLOAD_SECONDS = 120
REDIRECTS = 5

# How much is in memory at one time. No result depends on these.
PIECE_BYTES = MEGABYTE // 4
BATCH_ROWS = 1_000
