import pytest
from django.contrib import admin
from django.contrib.auth.models import Group, Permission
from django.urls import reverse

from audit.models import Entry
from compliance.models import User
from compliance.services.roles import COMPLIANCE, REVIEWERS, ROLES, STEWARDS, roles_sync
from proppie.desk.pages import DeskAdmin
from tests.desk import Staff, texts

pytestmark = pytest.mark.django_db


def held(role):
    permissions = Permission.objects.filter(group__name=role)
    return set(permissions.values_list("content_type__app_label", "codename"))


@pytest.mark.parametrize("role", ROLES)
def test_migrating_gives_a_group_exactly_its_permissions(role):
    listed = {(app, name) for app, names in ROLES[role].items() for name in names.split()}
    assert held(role) == listed
    Group.objects.get(name=role).permissions.add(Permission.objects.get(codename="change_user"))
    roles_sync(app_label="compliance")
    assert held(role) == listed


@pytest.mark.parametrize(
    ("role", "lists", "tiles"),
    [
        (REVIEWERS, "flag", ["Open flags"]),
        (
            COMPLIANCE,
            "flag generation promptversion entry seal",
            ["Open flags", "Proposed prompts"],
        ),
        (
            STEWARDS,
            "conflict match entity observation source sourcefile upload document resolution "
            "mention feed asset",
            ["Open conflicts", "Proposed merges"],
        ),
    ],
)
def test_each_role_sees_only_its_own_desk(role, lists, tiles):
    staff = Staff("someone", role)
    opened = {
        meta.model_name
        for meta in (model._meta for model in admin.site._registry)
        if staff.get(f"{meta.app_label}_{meta.model_name}_changelist").status_code != 403
    }
    assert opened == set(lists.split())
    shown = texts(staff.read("index"), ".tile h2")
    assert shown[:2] == tiles
    assert ("Spend" in shown) == (role == COMPLIANCE)


def test_every_decision_is_a_post_that_needs_more_than_leave_to_look():
    onlooker = Staff(
        "onlooker", permissions="view_flag view_conflict view_match view_promptversion"
    )
    desks = [each for each in admin.site._registry.values() if isinstance(each, DeskAdmin)]
    urls = [desk.url(name, 1) for desk in desks for name in desk.decisions]
    assert len(urls) >= 11
    assert {onlooker.client.get(url).status_code for url in urls} == {405}
    assert {onlooker.client.post(url).status_code for url in urls} == {403}


def test_only_a_superuser_grants_access_and_the_grant_is_logged(admin_client):
    clerk = Staff("clerk", permissions="add_user change_user")
    assert clerk.post("compliance_user_change", clerk.user.pk, is_superuser="on").status_code == 403
    group, password = Group.objects.get(name=REVIEWERS), "a long and odd phrase"
    fields = {"username": "new", "password1": password, "password2": password}
    admin_client.post(
        reverse("admin:compliance_user_add"), fields | {"is_staff": "on", "groups": [group.pk]}
    )
    user = User.objects.get(username="new")
    assert user.has_perm("compliance.change_flag")
    details = Entry.objects.get(action="compliance.access.changed").details
    assert details == {"of": user.actor, "is_staff": True, "groups": [REVIEWERS]}
    found = admin_client.get(reverse("admin:compliance_user_changelist"), {"q": str(user.pk)})
    assert list(found.context["cl"].result_list) == [user]
