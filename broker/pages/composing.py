"""Write a page section by section, through the verifier and into the audit log."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from audit.toolbox import Tool
from broker.pages.folio import Folio, Layout, Section
from broker.planning.plan import Ask, Intent
from broker.topics import answerers
from broker.writing.caveats import caveats_add
from broker.writing.reply import Reply, Result
from compliance.publishing import Publisher
from compliance.writing.narratives import built_in_publish
from proppie.facts import Subject
from proppie.jsonlines import BadInputError


@dataclass
class PageReply(Reply):
    """Sections ask for the same records, so each call is made once."""

    results: dict[str, Any] = field(default_factory=dict)

    def call(self, tool: Tool[Any, Result], /, **inputs: Any) -> Result:
        key = repr((tool.name, sorted(inputs.items())))
        if key not in self.results:
            self.results[key] = super().call(tool, **inputs)
        result: Result = self.results[key]
        return result

    def answer(self, intent: Intent, *projects: Subject) -> None:
        """Draft what the Broker says to that question."""
        answerers()[intent](Ask(intent=intent, projects=projects), self)


class Composer:
    def __init__(self) -> None:
        self.reply = PageReply()
        self._publisher = Publisher(self.reply.ledger)
        self._sections: list[Section] = []

    def section(
        self, key: str, title: str, write: Callable[[], object], layout: Layout = "prose"
    ) -> None:
        """A section with nothing to say is left out."""

        def draft() -> None:
            self.reply.start()
            try:
                write()
            except BadInputError as error:
                self.reply.say_failure(error)

        served = len(self._publisher.parts)
        built_in_publish(task="", draft=self.reply, publisher=self._publisher, write=draft)
        if parts := tuple(self._publisher.parts[served:]):
            self._sections.append(Section(key=key, title=title, layout=layout, parts=parts))

    def finish(self, **fields: Any) -> Folio:
        self.section("notes", _("Notes"), lambda: caveats_add(self.reply, self._publisher))
        return Folio(
            made_on=timezone.localdate(),
            sections=tuple(self._sections),
            citations=self._publisher.citations,
            **fields,
        )
