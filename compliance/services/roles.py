"""What each staff group may do. No group manages users, or downloads an original file."""

from django.contrib.auth.models import Group, Permission

COMPLIANCE, REVIEWERS, STEWARDS = "Compliance", "Reviewers", "Data stewards"

ROLES = {
    REVIEWERS: {"compliance": "view_flag change_flag", "audit": "view_payload"},
    COMPLIANCE: {
        "compliance": "view_flag change_flag view_generation view_spend "
        "view_promptversion add_promptversion sign_off_prompt",
        "audit": "view_entry view_payload view_seal",
    },
    STEWARDS: {
        "canonical": "view_conflict change_conflict view_match change_match view_entity "
        "view_observation view_source view_sourcefile view_upload add_upload",
        "documents": "view_document view_page view_resolution change_resolution "
        "view_resolutionplace view_mention view_mentionlink view_feed",
        "fractional": "view_asset add_asset change_asset "
        "view_lease add_lease change_lease delete_lease",
    },
}


def roles_sync(*, app_label: str) -> None:
    """Give each group exactly its listed permissions in one app."""
    in_app = Permission.objects.filter(content_type__app_label=app_label)
    for name, grants in ROLES.items():
        group, _is_new = Group.objects.get_or_create(name=name)
        codenames = grants.get(app_label, "").split()
        group.permissions.remove(*in_app.filter(group=group).exclude(codename__in=codenames))
        group.permissions.add(*in_app.filter(codename__in=codenames))
