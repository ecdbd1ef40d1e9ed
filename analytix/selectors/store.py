from canonical.models import Listing, Project, Transaction


def store_is_fictional() -> bool:
    """Whether no real project, deed or listing has been imported."""
    kinds = (Project, Transaction, Listing)
    return not any(kind.objects.filter(is_demo=False).exists() for kind in kinds)
