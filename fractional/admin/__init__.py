from fractional.admin import assets

__all__ = ["assets"]
