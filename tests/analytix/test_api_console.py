import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse

from analytix.console.urls import urlpatterns
from analytix.models import Key, Membership, Organisation
from analytix.personal import Memberships
from analytix.services.organisations import MOST_OWNED
from audit.models import Entry
from compliance.models import User
from tests.keys import keyed_client

pytestmark = pytest.mark.django_db


def person(name, **traits):
    client = Client()
    client.user = User.objects.create(username=name, email=f"{name}@example.test", **traits)
    client.force_login(client.user)
    return client


def status_with(secret):
    return Client().get("/api/v1/usage/", headers={"Authorization": f"Bearer {secret}"}).status_code


def key_made(client, home, **form):
    page = client.post(home, {"name": "Reports", "scopes": ["usage"], **form})
    assert "no-store" in page["Cache-Control"]
    return page.context["secret"]


@pytest.fixture
def owner():
    client = person("asha")
    client.home = client.post(reverse("console:home"), {"name": "<b>Kalpit</b>"}).url
    return client


@pytest.fixture
def member(owner):
    client = person("bela")
    client.link = owner.post(f"{owner.home}members/", {"role": "member"}).context["link"]
    assert client.post(client.link).url == owner.home
    client.entry = f"{owner.home}members/{Membership.objects.get(user=client.user).pk}/"
    return client


def test_a_key_is_shown_once_and_works_until_revoked(owner):
    secret = key_made(owner, owner.home, days=7)
    key, page = Key.objects.get(), owner.get(owner.home).text
    assert (status_with(secret), key.scopes, bool(key.expires_at)) == (200, ["usage"], True)
    assert (key.prefix in page, secret in page, "<b>Kalpit" in page) == (True, False, False)
    owner.post(f"{owner.home}keys/{key.pk}/revoke/")
    assert status_with(secret) == 401
    logged = Entry.objects.filter(actor=owner.user.actor).order_by("pk")
    assert [entry.action.removeprefix("analytix.") for entry in logged] == [
        *("organisation.created", "key.created", "key.revoked")
    ]
    assert "Tick at least one scope" in owner.post(owner.home, {"name": "None"}).text


def test_no_page_of_an_organisation_opens_to_an_outsider(owner, member):
    key_made(owner, owner.home)
    owner.post(f"{owner.home}members/", {"role": "owner"})
    organisation = Organisation.objects.get()
    ids = {
        "organisation_id": organisation.pk,
        "key_id": Key.objects.get().pk,
        "member_id": Membership.objects.get(user=member.user).pk,
        "invitation_id": organisation.invitations.get().pk,
    }
    outsider = person("chitra", is_superuser=True)
    theirs = keyed_client(holder=outsider.user).key.organisation_id
    for route in urlpatterns:
        if "organisation_id" in (names := route.pattern.converters):
            given = {name: ids[name] for name in names}
            path = reverse(f"console:{route.name}", kwargs=given)
            assert outsider.post(path, {"role": "owner"}).status_code == 404
            assert Client().post(path).url.startswith(reverse("account_login"))
            if len(names) > 1:
                assert member.post(path, {"role": "owner"}).status_code == 403
                mixed = reverse(f"console:{route.name}", kwargs=given | {"organisation_id": theirs})
                assert outsider.post(mixed, {"role": "owner"}).status_code == 404
    assert member.post(f"{owner.home}members/", {"role": "owner"}).status_code == 403


def test_an_invitation_admits_one_person(member):
    assert person("chitra").post(member.link).status_code == 404
    assert Membership.objects.count() == 2


def test_removing_a_member_revokes_only_their_keys(owner, member):
    secrets = [key_made(each, owner.home) for each in (owner, member)]
    owner.post(member.entry, {"remove": ""})
    assert [status_with(secret) for secret in secrets] == [200, 401]
    assert member.get(owner.home).status_code == 404


def test_the_last_owner_must_hand_over_before_leaving(owner, member):
    own = f"{owner.home}members/{Membership.objects.get(user=owner.user).pk}/"
    for change in ({"remove": ""}, {"role": "member"}):
        assert "needs an owner" in owner.post(own, change, follow=True).text
    owner.post(member.entry, {"role": "owner"})
    owner.post(own, {"remove": ""})
    assert Membership.objects.get().user == member.user


def test_one_person_cannot_multiply_their_quota(owner):
    for _ in range(MOST_OWNED):
        page = owner.post(reverse("console:new"), {"name": "Another"})
    assert f"can own {MOST_OWNED}" in page.text


def test_next_leads_only_within_the_site(owner):
    def onward(to):
        return owner.get(reverse("console:home"), {"next": to}).url

    assert (onward("/analytix/"), onward("//example.test/")) == ("/analytix/", owner.home)


def test_erasure_ends_a_membership_and_the_last_takes_the_organisation(owner, member):
    secret, kind = key_made(owner, owner.home), Memberships()
    ((_name, exported),) = kind.export(owner.user.pk)
    assert "Reports" in exported
    assert Key.objects.get().digest not in exported
    kind.erase(owner.user.pk)
    assert (status_with(secret), list(kind.export(owner.user.pk))) == (401, [])
    assert Membership.objects.get().is_owner
    kind.erase(member.user.pk)
    assert not Organisation.objects.exists()


def test_staff_set_limits_and_revoke(owner):
    secret = key_made(owner, owner.home)
    staff, key = person("desk", is_staff=True, is_superuser=True), Key.objects.get()
    for name, pk in (("organisation", key.organisation_id), ("key", key.pk)):
        assert staff.get(f"/admin/analytix/{name}/", {"q": key.prefix}).context["cl"].result_count
        assert key.digest not in staff.get(f"/admin/analytix/{name}/{pk}/change/").text
    form = {"name": "Kalpit", "calls_a_minute": 1, "calls_a_month": 5}
    form |= {"memberships-TOTAL_FORMS": 0, "memberships-INITIAL_FORMS": 0}
    staff.post(f"/admin/analytix/organisation/{key.organisation_id}/change/", form)
    assert [status_with(secret), status_with(secret)] == [200, 429]
    assert Entry.objects.get(action="analytix.organisation.changed").actor == staff.user.actor
    staff.post("/admin/analytix/key/", {"action": "revoke", "_selected_action": key.pk})
    assert status_with(secret) == 401


def test_the_command_prints_only_a_key_and_never_joins_a_namesake(owner):
    def run(*arguments):
        call_command("api_key", *arguments, stdout=(printed := StringIO()))
        return printed.getvalue().strip()

    secrets = [run("<b>Kalpit</b>", "--quota", "9"), run("<b>Kalpit</b>", "--scopes", "costs")]
    assert all(re.fullmatch(r"pp_\w+", secret) for secret in secrets)
    assert [status_with(secret) for secret in secrets] == [200, 403]
    assert Organisation.objects.get(memberships=None, calls_a_month=9).keys.count() == 2
    run("--revoke", secrets[0])
    assert status_with(secrets[0]) == 401
    for bad in (["A", "--rate", "0"], ["A", "--days", "-1"], [" "], ["--revoke", "pp_none"]):
        with pytest.raises(CommandError):
            run(*bad)
