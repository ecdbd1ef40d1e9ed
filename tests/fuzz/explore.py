"""Coverage-guided fuzzing with atheris: `python -m tests.fuzz.explore [--seconds N] [TARGET…]`."""

import argparse
import os
import random
import resource
import sys
import time
from pathlib import Path
from tempfile import gettempdir

import atheris
import django

from proppie.database import database_disconnect
from tests.fuzz.mutations import AWKWARD
from tests.fuzz.watching import fault_of, store_opened

PACKAGES = ["proppie", "compliance", "canonical", "documents", "broker", "fractional"]
HANG_SECONDS = 2
MORE_MEMORY = 2**30


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="TARGET")
    parser.add_argument("--seconds", type=float, default=10, help="of CPU, for each target")
    parser.add_argument("--jobs", type=int, default=1, help="targets at once")
    parser.add_argument("--folder", type=Path, default=Path(gettempdir()) / "proppie-fuzz")
    options = parser.parse_args()
    os.environ["DJANGO_SETTINGS_MODULE"] = "proppie.settings"
    with atheris.instrument_imports(include=PACKAGES):
        django.setup()
        from tests.fuzz.targets import TARGETS
    with store_opened():
        waiting, running, failed = list(options.names or TARGETS), {}, []
        while waiting or running:
            if waiting and len(running) < options.jobs:
                name = waiting.pop(0)
                running[forked(name, TARGETS[name], options)] = name
            else:
                child, status = os.wait()
                name = running.pop(child, "")
                failed += [name] if name and status else []
    sys.exit(f"See {options.folder} for {', '.join(failed)}" if failed else 0)


def forked(name, target, options):
    """libFuzzer runs once in a process, and never returns."""
    for seed in target.seeds:
        fault_of(target.run, seed, seconds=60)
    database_disconnect()
    if not (child := os.fork()):
        explore(name, target, options.folder / name, options.seconds)
    return child


def explore(name, target, folder, seconds):
    (corpus := folder / "corpus").mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(target.seeds):
        (corpus / f"seed-{number}").write_bytes(seed.encode() if target.is_text else seed)
    os.dup2(os.open(folder / "log", os.O_WRONLY | os.O_CREAT | os.O_TRUNC), sys.stderr.fileno())
    held = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (held + MORE_MEMORY,) * 2)
    faults, runs = set(), 0

    def run(data):
        nonlocal runs
        runs += 1
        given = data.decode(errors="ignore") if target.is_text else data
        if (fault := fault_of(target.run, given, seconds=HANG_SECONDS)) and fault not in faults:
            faults.add(fault)
            (kept := folder / f"fault-{len(faults)}").write_bytes(data)
            print(f"{name}: {fault} ({kept})", flush=True)
        if time.process_time() > seconds:
            print(f"{name}: {runs} runs, {len(faults)} faults", flush=True)
            os._exit(bool(faults))

    flags = ["-max_len=8192", "-rss_limit_mb=0", f"-artifact_prefix={folder}/"]
    atheris.Setup([name, str(corpus), *flags], run, custom_mutator=mutate)
    atheris.Fuzz()


def mutate(data, largest, seed):
    """Changing bytes seldom makes a new letter of another script, or a long run."""
    chance = random.Random(seed)
    start = chance.randint(0, len(data))
    end = start + chance.choice((0, 0, 1, 2, 4, 12))
    match chance.randrange(10):
        case 0 | 1 | 2 | 3:
            piece = chance.choice(AWKWARD).encode()
        case 4:
            piece = data[start:end] * chance.choice((2, 30, 400))
        case _:
            return atheris.Mutate(data, largest)
    return (data[:start] + piece + data[end:])[:largest]


if __name__ == "__main__":
    main()
