"""What every request and socket must pass before any work is done. docs/limits.md lists it."""
