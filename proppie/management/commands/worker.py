import os
from argparse import ArgumentTypeError
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection

from proppie.celery import app
from proppie.queues import PROMPT, SLOW, Queue

# Prompt work mostly waits for a model or for Meta. Slow work keeps a core busy.
PROMPT_THREADS, SLOW_THREADS = 8, 2
SLOW_NICENESS = 10
# Where tasks waited before there were several queues.
FORMER_QUEUE = "celery"


class Command(BaseCommand):
    help = (
        f"Run one worker. So that slow work delays nothing, run one for {','.join(PROMPT)} "
        f"and another for {','.join(SLOW)}."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--queues", type=_queues, default=list(Queue), help="default: all")
        parser.add_argument(
            "--threads",
            type=int,
            help=f"tasks at once; default: {PROMPT_THREADS}, or {SLOW_THREADS} for slow queues",
        )

    def handle(self, *args: Any, queues: list[Queue], threads: int | None, **_: Any) -> None:
        if threads is not None and threads < 1:
            raise CommandError("--threads must be at least 1.")
        is_slow = set(queues) <= set(SLOW)
        if is_slow:
            os.nice(SLOW_NICENESS)
        names = [*queues, *([FORMER_QUEUE] if Queue.BULK in queues else [])]
        connection.close()
        app.start(
            [
                *("--quiet", "worker", "--pool=threads"),
                *("--without-gossip", "--without-mingle", "--without-heartbeat"),
                f"--hostname={os.getpid()}@%h",
                f"--queues={','.join(names)}",
                f"--concurrency={threads or (SLOW_THREADS if is_slow else PROMPT_THREADS)}",
            ]
        )


def _queues(text: str) -> list[Queue]:
    try:
        return [Queue(name.strip()) for name in text.split(",")]
    except ValueError:
        raise ArgumentTypeError(f"{text!r} must list some of {','.join(Queue)}") from None
