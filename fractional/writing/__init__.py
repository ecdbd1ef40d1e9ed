"""The built-in writer: for each type of summary, what to gather and how to tell it."""
