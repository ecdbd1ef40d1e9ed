"""`proppie up` is its own supervisor."""

from contextlib import suppress

import httpx
import psutil

from proppie.local.postgres import Postgres
from proppie.local.valkey import Valkey
from tests.drills.waiting import wait_for
from tests.proppie.test_up import proppie, running

ROLES = ("proppie.serve", "--queues=chat", "--queues=ocr", "scheduler")
SEALED = """
import time
from audit.log import event_record
from audit.models import Seal
from audit.tasks import log_seal
entry = event_record("drill")
log_seal.delay()
for _ in range(600):
    if Seal.objects.filter(last_entry_id__gte=entry.pk).exists():
        print("sealed")
        break
    time.sleep(0.2)
"""


def test_up_brings_back_each_part_that_is_killed(tmp_path):
    home = tmp_path / "home"

    def parts():
        found = {"postgres": Postgres(home).process(), "valkey": Valkey(home).process()}
        for child in psutil.Process(up.pid).children():
            with suppress(psutil.Error):
                found |= {role: child for role in ROLES if role in " ".join(child.cmdline())}
        return found

    def is_healthy():
        with suppress(httpx.TransportError):
            return httpx.get(f"{address}healthz", trust_env=False).is_success

    with running(home) as (up, _printed, address):
        for name in (*ROLES, "valkey", "postgres"):
            killed = parts()[name]
            killed.kill()
            wait_for(lambda n=name, k=killed: parts().get(n) not in (None, k), f"a new {name}")
        wait_for(is_healthy, "health")
        assert "sealed" in proppie(home, "manage", "shell", "-c", SEALED).stdout
    assert up.returncode == 0
