"""Widgets that read the register of projects."""
