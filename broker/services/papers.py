"""Accept a paper from any surface."""

from functools import partial
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from broker.services.rates import TooFastError, rate_check
from documents.models.papers import Paper
from documents.selectors.papers import papers_of
from documents.services.papers import paper_read, paper_receive
from documents.tasks.papers import paper_reading
from proppie.work import task_send


def paper_accept(
    *, owner: UUID, name: str, content: bytes, address: str, read_now: bool = False
) -> Paper:
    """Keep a file and queue its reading. A caller that is itself a task can ask to `read_now`.

    Raises `BadInputError`, worded for the buyer; `ConsentNeededError` is one.
    """
    try:
        rate_check(kind="paper", visitor=owner, address=address)
    except TooFastError as error:
        raise error.reworded(_("That is a lot of files at once. Please wait a minute.")) from None
    paper = paper_receive(owner=owner, name=name, content=content)
    if paper.is_pending and read_now:
        paper_read(paper_id=paper.pk)
        return papers_of(owner=owner).filter(pk=paper.pk).first() or paper
    if paper.is_pending:
        transaction.on_commit(partial(task_send, paper_reading, str(paper.pk)))
    return paper
