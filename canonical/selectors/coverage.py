"""What this install holds, and who builds a project and whether it may be sold."""

from canonical.models import Entity, Project
from canonical.selectors.projects import BARRED_STATUSES


def holds_real_projects() -> bool:
    return Project.objects.filter(is_demo=False).exists()


def demo_project() -> Entity | None:
    first = Project.objects.filter(is_demo=True).exclude(rera_number="").order_by("rera_number")
    return project.entity if (project := first.select_related("entity").first()) else None


def district_is_held(districts: tuple[str, ...]) -> bool:
    return Project.objects.filter(district__in=districts).exists()


def developer_of_project(key: str) -> Entity | None:
    project = Project.objects.filter(entity__key=key).select_related("developer").first()
    return project.developer if project else None


def project_is_barred(key: str) -> bool:
    return Project.objects.filter(entity__key=key, registration_status__in=BARRED_STATUSES).exists()
