from argparse import ArgumentParser
from datetime import timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError
from django.db import transaction
from django.utils import timezone

from analytix.models import Key, Organisation
from analytix.services.keys import key_create, key_revoke
from analytix.services.organisations import organisation_create, organisation_update
from proppie.api.scopes import Scope
from proppie.jsonlines import BadInputError

LONGEST_LIFE_DAYS = 3_650


class Command(BaseCommand):
    help = "Print a new API key, making its organisation if need be; or revoke one."

    def add_arguments(self, parser: ArgumentParser) -> None:
        what = parser.add_mutually_exclusive_group(required=True)
        what.add_argument("organisation", nargs="?", help="its name")
        what.add_argument("--revoke", metavar="KEY", help="a key, or its prefix")
        parser.add_argument("--name", default="Command line", help="what the key is for")
        parser.add_argument("--scopes", nargs="+", choices=Scope.values, default=Scope.values)
        parser.add_argument("--days", type=int, help="until it expires; by default, never")
        parser.add_argument("--rate", type=int, help="set the organisation's calls a minute")
        parser.add_argument("--quota", type=int, help="set the organisation's calls a month")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            if options["revoke"]:
                self._revoke(options["revoke"])
            else:
                self.stdout.write(self._create(**options))
        except BadInputError as error:
            raise CommandError(error) from None
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from None

    def _revoke(self, given: str) -> None:
        prefix = "_".join(given.strip().split("_")[:2])
        if not (key := Key.objects.filter(prefix=prefix).first()):
            raise BadInputError(f"No key starts with {prefix}.")
        key_revoke(key=key, actor="operator")

    @transaction.atomic
    def _create(self, *, name: str, scopes: list[str], days: int | None, **options: Any) -> str:
        if days is not None and not 1 <= days <= LONGEST_LIFE_DAYS:
            raise BadInputError(f"--days is from 1 to {LONGEST_LIFE_DAYS}.")
        title = Organisation._meta.get_field("name").clean(options["organisation"].strip(), None)
        # Anyone can sign up under any name, so one that has members is never taken by its name.
        own = Organisation.objects.filter(name=title, memberships=None).order_by("created_at")
        organisation = own.first() or organisation_create(name=title, owner=None)
        limits = {"calls_a_minute": options["rate"], "calls_a_month": options["quota"]}
        if changes := {field: limit for field, limit in limits.items() if limit is not None}:
            vars(organisation).update(changes)
            organisation.full_clean()
            organisation_update(organisation=organisation, actor="operator")
        _key, secret = key_create(
            organisation=organisation,
            name=Key._meta.get_field("name").clean(name, None),
            holder=None,
            scopes=scopes,
            expires_at=timezone.now() + timedelta(days) if days else None,
        )
        return secret
