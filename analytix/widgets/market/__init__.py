"""Widgets that read deeds, listings and price series."""
