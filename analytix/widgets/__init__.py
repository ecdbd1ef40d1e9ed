"""The widgets: what can be asked, what comes back, and how each is worked out."""
