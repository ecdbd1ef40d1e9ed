"""What every endpoint under /api/v1/ shares. Keys and quotas are plugged in by the settings."""
