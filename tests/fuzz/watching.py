"""Run one input, and say what went wrong with it and where."""

import logging
import signal
import traceback
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings

from proppie.local.lease import services_leased

ROOT = Path(__file__).parents[2]


class Hang(BaseException):
    """Not an `Exception`, so that no parser can swallow it."""


def _hang(number, frame):
    raise Hang


def fault_of(run, given, *, seconds):
    """Empty if there is none. The seconds are of this process's CPU, whatever else is running."""
    before = signal.signal(signal.SIGPROF, _hang)
    try:
        signal.setitimer(signal.ITIMER_PROF, seconds)
        try:
            run(given)
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
    except (Exception, Hang) as error:
        frames = traceback.extract_tb(error.__traceback__)
        last = ([each for each in frames if is_ours(each.filename)] or frames)[-1]
        return f"{type(error).__name__} at {last.filename.removeprefix(f'{ROOT}/')}:{last.lineno}"
    finally:
        signal.signal(signal.SIGPROF, before)
    return ""


@contextmanager
def store_opened():
    """Some parsers look names up. Outside pytest they read the data folder's own store."""
    logging.disable()
    with services_leased(settings.HOME):
        yield


def is_ours(filename):
    path = Path(filename)
    return path.is_relative_to(ROOT) and path.relative_to(ROOT).parts[0] not in {"tests", ".venv"}
