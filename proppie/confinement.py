"""Run a native parser in a process of its own, with limits on its memory and time.

A few kilobytes of PDF or workbook can ask for gigabytes. The libraries that read them cannot be
told to stop, and end the whole process when they run out.
"""

import os
import pickle
import resource
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

# Of CPU, for each call.
MOST_SECONDS = 60

Call = Callable[..., Any]


class ExhaustedError(Exception):
    def __init__(self, memory: int) -> None:
        super().__init__(
            f"Reading it takes more than {memory >> 30} GB of memory or {MOST_SECONDS} "
            "seconds, or it is damaged. Save a simpler copy."
        )


@contextmanager
def confined(kind: type, *arguments: Any, memory: int) -> Iterator[Call]:
    """Make `kind(*arguments)` in a child, and yield `call(method, *arguments)`.

    What a method raises is raised here. Keep `kind` in a module that is quick to import.
    """
    with subprocess.Popen(
        [sys.executable, "-m", __name__, str(memory)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        cwd=Path(__file__).parents[1],
        # Each thread of a numerical library would take its share of the limit.
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
    ) as child:
        assert child.stdin and child.stdout
        requests, replies = child.stdin, child.stdout

        def call(*request: Any) -> Any:
            try:
                pickle.dump(request, requests)
                requests.flush()
                result, error = pickle.load(replies)
            except (BrokenPipeError, EOFError, pickle.UnpicklingError):
                raise ExhaustedError(memory) from None
            if error:
                raise error
            return result

        try:
            call(kind, *arguments)
            yield call
        finally:
            child.kill()
            with suppress(BrokenPipeError):
                requests.close()


def _serve(memory: int) -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # macOS has no such limit.
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    held = None
    while True:
        action, *arguments = pickle.load(sys.stdin.buffer)
        signal.setitimer(signal.ITIMER_PROF, MOST_SECONDS)
        reply: tuple[Any, Exception | None] = (None, None)
        try:
            if held is None:
                held = action(*arguments)
            else:
                reply = (getattr(held, action)(*arguments), None)
        except MemoryError:
            return
        except Exception as error:
            reply = (None, error)
        pickle.dump(reply, sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve(int(sys.argv[1]))
