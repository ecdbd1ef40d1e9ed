"""Look for time that grows faster than the input: `python -m tests.fuzz.repeats [TARGET…]`.

Coverage gives a fuzzer no sign of a regular expression that backtracks. So each of the project's
patterns is timed on runs of text, and the runs that slow one are then given to the targets that
use it, where the parser's own guards apply.
"""

import os
import re
import sys
import time
from collections import defaultdict
from importlib import import_module
from itertools import islice

import django
import regex

from tests.fuzz.watching import ROOT, fault_of, is_ours, store_opened

RUNS = (
    *(" ", "\n", "\t", "1", "a", "A", "क", ".", ",", "-", "(", "<", "*", "_", "a ", "A ", "Ab "),
    *("क ", "1 ", "1,", "1.", "1/", "a.", "a-", "A. ", ". ", ", ", "a\n", "1\n"),
)
PROBE, LONG = 400, 30_000
SLOW_SECONDS, HANG_SECONDS = 0.0003, 0.5
MOST_RUNS = 2


def patterns_recorded():
    """Each pattern that our code compiles from now on, with the line that does so."""
    found = {}

    def recording(compile_):
        def compiled(*args, **kwargs):
            pattern, caller = compile_(*args, **kwargs), sys._getframe(2)
            if pattern not in found and is_ours(name := caller.f_code.co_filename):
                found[pattern] = (name.removeprefix(f"{ROOT}/"), caller.f_lineno)
            return pattern

        return compiled

    for module in (re, sys.modules[regex.compile.__module__]):
        module._compile = recording(module._compile)
    return found


def seconds_for(pattern, text):
    started = time.process_time()
    fault_of(pattern.findall, text, seconds=0.1)
    return time.process_time() - started


def slow_runs(pattern, sample):
    """(opening, run) for each way that was found to slow the pattern more than in proportion."""
    matched = found[0][:120] if (found := pattern.search(sample)) else ""
    cuts = [matched[: each.end()] for each in regex.finditer(r"\w+|\S", matched)]
    words = regex.findall(r"(?<![\\{<\w])[\p{L}\p{M}]{3,}", pattern.pattern)
    openings = list(dict.fromkeys(["", *cuts[:1], *cuts[-2:-1], *words[:1]]))
    for run in (*RUNS, *(f"{each} " for each in openings[1:])):
        for opening in openings:
            text = opening + run * (PROBE // len(run))
            if (short := seconds_for(pattern, text + "§")) > SLOW_SECONDS:
                fourfold = seconds_for(pattern, text + run * (3 * PROBE // len(run)) + "§")
                if fourfold > min(10 * short, 0.09):
                    yield opening, run
                    break


def files_used(target):
    used = set()
    sys.setprofile(lambda frame, event, arg: used.add(frame.f_code.co_filename))
    for seed in target.seeds:
        fault_of(target.run, seed, seconds=60)
    sys.setprofile(None)
    return {name.removeprefix(f"{ROOT}/") for name in used}


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "proppie.settings"
    patterns = patterns_recorded()
    django.setup()
    targets = import_module("tests.fuzz.targets").TARGETS
    targets = {name: targets[name] for name in sys.argv[1:] or targets if targets[name].is_text}
    with store_opened():
        sys.exit(bool(search(patterns, targets)))


def search(patterns, targets):
    used = {name: files_used(target) for name, target in targets.items()}
    sample = "\n".join({seed: 0 for target in targets.values() for seed in target.seeds})
    slow, timed = defaultdict(dict), 0
    for pattern, (file, line) in list(patterns.items()):
        users = [name for name in targets if file in used[name]]
        can_repeat = isinstance(pattern.pattern, str) and re.search(r"[*+]|,\}", pattern.pattern)
        if can_repeat and (users or not sys.argv[1:]):
            timed += 1
            runs = list(islice(slow_runs(pattern, sample), MOST_RUNS))
            for name in users:
                slow[name] |= dict.fromkeys(runs)
            if runs:
                print(f"{file}:{line} can be slow on {runs}; used by {users}", flush=True)
    print(f"{timed} patterns timed", flush=True)
    return [hang for name in targets for hang in hangs_of(name, targets[name], slow[name])]


def hangs_of(name, target, runs):
    seen, seed = set(), target.seeds[0]
    for opening, run in dict.fromkeys([*runs, *(("", run) for run in RUNS[:5])]):
        length, started = min(target.longest, LONG), time.process_time()
        fault_of(target.run, repeated(seed, opening, run, length // 5), seconds=HANG_SECONDS)
        # A parser that is merely slow takes five times as long on five times the text.
        allowed = max(HANG_SECONDS, 10 * (time.process_time() - started))
        fault = fault_of(target.run, repeated(seed, opening, run, length), seconds=allowed)
        if fault and fault not in seen:
            seen.add(fault)
            print(f"{name}: {fault} on {opening!r} + {run!r} * n", flush=True)
            yield fault


def repeated(seed, opening, run, length):
    """The run comes inside a seed of several lines, so that the parser gets as far as it."""
    first, newline, rest = seed.partition("\n")
    before, after = (first + newline, newline + rest) if newline else ("", "")
    count = (length - len(before + opening + after) - 1) // len(run)
    return f"{before}{opening}{run * count}§{after}"


if __name__ == "__main__":
    main()
