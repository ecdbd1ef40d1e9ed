from collections.abc import Iterator
from uuid import UUID

from django.utils.translation import gettext_lazy as _

from compliance.registry import File, Kind, json_file
from fractional.models import Portfolio
from fractional.services.portfolios import PURPOSE, holdings_open


class Portfolios(Kind):
    name, model, title = "holdings", Portfolio, _("The investments that you listed")
    purpose, touched_by = PURPOSE, "updated_at"

    def export(self, owner: UUID) -> Iterator[File]:
        for portfolio in self.rows(owner):
            yield json_file(self.name, [each.model_dump() for each in holdings_open(portfolio)])

    def hand_over(self, owner: UUID, heir: UUID) -> None:
        """The visitor's list is what they said last, so it replaces the account's."""
        if self.rows(owner).exists():
            self.erase(heir)
            super().hand_over(owner, heir)


KINDS = [Portfolios()]
ENCRYPTED = [(Portfolio, "sealed")]
