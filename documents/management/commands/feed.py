import json
import re
from argparse import ArgumentTypeError
from datetime import timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, CommandParser
from django.utils import timezone

from documents.models.feeds import Feed
from documents.services.feeds import feed_run, feed_set

_UNITS = {"m": "minutes", "h": "hours", "d": "days"}


class Command(BaseCommand):
    help = "Set, list, run or remove the URLs and folders that are imported on a schedule."

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        add = actions.add_parser("set", help="add a feed, or replace its settings").add_argument
        add("name")
        add("location", help="a URL, a folder or a file")
        add("--every", type=_interval, default=timedelta(days=1), help="like 30m, 6h or 7d")
        add("--options", type=json.loads, default={}, help='JSON, like {"kind": "mentions"}')
        add("--pdfs", action="store_true", help="fetch the PDFs of the GRs that it lists")
        add("--paused", action="store_true", help="keep it, but do not run it on schedule")
        actions.add_parser("list", help="show each feed and how its last run went")
        run = actions.add_parser("run", help="run feeds now; default: every active one")
        run.add_argument("names", nargs="*")
        remove = actions.add_parser("remove", help="remove a feed, keeping what it imported")
        remove.add_argument("name")

    def handle(self, *args: Any, action: str, **given: Any) -> None:
        if action == "set":
            self._set(given)
        elif action == "run":
            self._run(given["names"])
        elif action == "remove":
            _feed(given["name"]).delete()
        else:
            self.stdout.write("\n".join(map(_status, Feed.objects.all())) or "There are no feeds.")

    def _set(self, given: dict[str, Any]) -> None:
        try:
            feed = feed_set(
                name=given["name"],
                location=given["location"],
                interval=given["every"],
                options=given["options"],
                fetches_pdfs=given["pdfs"],
                is_active=not given["paused"],
            )
        except ValidationError as error:
            problems = (f"{name}: {' '.join(texts)}" for name, texts in error.message_dict.items())
            raise CommandError(" ".join(problems), returncode=2) from error
        self.stdout.write(_status(feed))

    def _run(self, names: list[str]) -> None:
        feeds = [_feed(name) for name in names] or list(Feed.objects.filter(is_active=True))
        failed = []
        for feed in feeds:
            has_run = feed_run(feed=feed)
            self.stdout.write(_status(feed) if has_run else f"{feed} is already running.")
            failed += [feed.name] if has_run and feed.last_error else []
        if failed:
            raise CommandError(f"Failed: {', '.join(failed)}.")


def _feed(name: str) -> Feed:
    if feed := Feed.objects.filter(name=name).first():
        return feed
    raise CommandError(f"There is no feed {name!r}.", returncode=2)


def _interval(text: str) -> timedelta:
    if found := re.fullmatch(r"(\d{1,4})([mhd])", text):
        return timedelta(**{_UNITS[found[2]]: int(found[1])})
    raise ArgumentTypeError("write it like 30m, 6h or 7d")


def _status(feed: Feed) -> str:
    lines = [f"{feed}: {feed.address}, {f'every {feed.interval}' if feed.is_active else 'paused'}"]
    if feed.last_run_at:
        when = timezone.localtime(feed.last_run_at)
        outcome = feed.get_last_outcome_display() or "Running"
        lines.append(f"{outcome} at {when:%Y-%m-%d %H:%M}. {feed.last_result}".strip())
    return "\n  ".join([*lines, *feed.last_error.splitlines()])
