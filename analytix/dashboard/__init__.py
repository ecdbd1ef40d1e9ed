"""The dashboard: widgets and narratives as pages."""
