"""Clients of the API, with keys made as production makes them."""

from django.test import Client

from analytix.services.keys import key_create
from analytix.services.organisations import organisation_create
from proppie.api.scopes import Scope


def keyed_client(*, holder=None, organisation=None, scopes=Scope.values, **options):
    """A test client that sends a new key. It has that key as `key`, and its text as `secret`."""
    organisation = organisation or organisation_create(name="Kalpit Analytics", owner=holder)
    key, secret = key_create(
        organisation=organisation, name="Test", holder=holder, scopes=scopes, **options
    )
    client = Client(headers={"Authorization": f"Bearer {secret}"})
    client.key, client.secret = key, secret
    return client
