"""The most memory that each kind of process takes on a generated store, each started afresh."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module

import psutil
from django.conf import settings
from django.db import connection

from broker.benchmarks.turns import settings_for_timing
from canonical.benchmarks.stores import path_timings, store_opened
from canonical.parsing.limits import MEGABYTE
from canonical.services.scores import scores_outdate, scores_refresh
from canonical.services.summaries import answers_prepare
from canonical.simulation.planning import plan_of
from canonical.simulation.results import result_of
from canonical.simulation.shapes import MOST_PATHS, MOST_STEPS, SimulateInput
from documents.embedders import EmbedderUnavailableError, embedder_chosen
from documents.models.library import Chunk
from documents.services.embeddings import BATCH
from proppie.celery import app
from proppie.database import database_used
from proppie.reports import Measure

MOST_MEGABYTES = 1_500


def web() -> None:
    """The web application, after every path"""
    import_module("proppie.asgi")
    name = connection.settings_dict["NAME"]
    with settings_for_timing(), store_opened(name, calls=2) as store:
        for path in store.paths:
            path_timings(path, [store])


def worker() -> None:
    """A worker that embeds, and rebuilds every score and ready summary"""
    app.loader.import_default_modules()
    with suppress(EmbedderUnavailableError):
        if embedder := embedder_chosen():
            embedder.vectors(list(Chunk.objects.values_list("text", flat=True)[:BATCH]))
    scores_outdate()
    scores_refresh()
    answers_prepare()


def simulation() -> None:
    """The largest simulation allowed"""
    asset = {"city": "Pune", "property_value": 8_000_000, "rent": 25_000}
    size = {"n_paths": MOST_PATHS, "horizon_years": MOST_STEPS // MOST_PATHS}
    growth = {"assumptions": {"price_growth": 5, "price_volatility": 6}}
    request = SimulateInput.model_validate({"asset_attributes": asset, **size, **growth})
    assert request.asset_attributes
    result_of(plan_of(request, request.asset_attributes))


def role_run(role: str, database: str) -> None:
    with database_used(database):
        globals()[role]()


def memory_peak(role: Callable[[], None], *, database: str) -> Measure:
    code = f"from {__name__} import role_run; role_run({role.__name__!r}, {database!r})"
    variables = {
        "DJANGO_SETTINGS_MODULE": "proppie.settings",
        "PROPPIE_HOME": str(settings.HOME),
        "PROPPIE_EMBEDDINGS": settings.EMBEDDINGS,
    }
    command = [sys.executable, "-m", "django", "shell", "--no-imports", "--command", code]
    peak = 0.0
    with subprocess.Popen(command, env=os.environ | variables) as child:
        process = psutil.Process(child.pid)
        while child.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, process.memory_info().rss / MEGABYTE)
            time.sleep(0.01)
    if child.returncode:
        raise RuntimeError(f"The {role.__name__} process failed; its error is above.")
    return Measure(
        f"Peak memory. {role.__doc__}",
        f"{peak:,.0f} MB",
        target=f"< {MOST_MEGABYTES:,} MB",
        met=peak < MOST_MEGABYTES,
    )
