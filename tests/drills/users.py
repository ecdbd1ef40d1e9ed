"""Everyone who uses a cluster, and the work that they leave it owing."""

import time
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import count

import httpx
import psycopg

from proppie.local.postgres import DATABASE
from tests.broker.whatsapp.conftest import delivery, signature_of
from tests.broker.whatsapp.meta import body_of
from tests.drills.chat import Buyer
from tests.drills.waiting import wait_for

QUESTION = "When will Kalpit Greens be ready?"
LONG_RUN = {"asset_attributes": {"property_value": 8_000_000, "city": "Pune"}, "n_paths": 80_001}
SIGN_UP = """
from django.core.management import call_command
from compliance.models import User
User.objects.create_superuser("clerk", password="a drill")
call_command("api_key", "Drill", rate=1000)
"""

_numbers = count(1)


class Users:
    def __init__(self, cluster, meta):
        self.cluster, self.meta, self.web = cluster, meta, cluster.webs[0]
        key = {"Authorization": f"Bearer {cluster.python(SIGN_UP)}"}
        self.api = httpx.Client(
            base_url=f"{self.web.url}/api/v1", headers=key, trust_env=False, timeout=60
        )
        self.staff = Buyer(self.web)
        login = {"username": "clerk", "password": "a drill"}
        assert self.staff.post(self.web, "/admin/login/", login).is_redirect

    def file_import(self, number):
        rows = (f"P5219{number:03}{n:04},Namuna {number} Tower {n},Namuna Ltd" for n in range(20))
        register = "\n".join(["RERA No,Project Name,Promoter Name", *rows])
        file = {"file": (f"register-{number}.csv", register.encode())}
        return self.staff.post(self.web, "/admin/canonical/upload/add/", files=file)

    def paper_upload(self, buyer, number):
        sheet = f"Cost sheet {number}\nAgreement value: Rs. 81,23,000\nGST: Rs. 4,06,150"
        file = {"paper": (f"sheet-{number}.txt", sheet.encode())}
        return buyer.post(self.web, f"{buyer.path}papers/", {"consent": "1"}, file)

    def whatsapp_send(self, phone):
        """Sent again, it is the same message, as when Meta repeats a delivery."""
        self.meta.heard_at[phone] = time.time()
        message = {"from": phone, "id": f"wamid.{phone}", "timestamp": str(int(time.time()))}
        body = delivery(message | {"type": "text", "text": {"body": QUESTION}})
        return httpx.post(
            f"{self.web.url}/whatsapp/webhook",
            content=body,
            headers={"X-Hub-Signature-256": signature_of(body)},
            trust_env=False,
            timeout=60,
        )

    def whatsapp_answers(self, phone):
        theirs = (body_of(each) for each in self.meta.delivered if each["to"].endswith(phone))
        return sum("*Sources*" in text for text in theirs)

    def work_leave(self):
        """One of each kind: an import, a paper, a simulation, a WhatsApp reply and summaries."""
        number, buyer = next(_numbers), Buyer(self.web)
        phone = f"91900000{number:04}"
        upload, job = self.file_import(number), self.api.post("/simulations/", json=LONG_RUN)
        others = self.paper_upload(buyer, number), self.whatsapp_send(phone)
        assert [each.status_code for each in (upload, job, *others)] == [302, 202, 302, 200]
        self.cluster.sql(
            "UPDATE fractional_asset SET revision = revision + 1, changed_at = now() - interval"
            " '1 minute' WHERE id = (SELECT min(id) FROM fractional_asset)"
        )
        return Owed(self, number, buyer, phone, upload.headers["Location"], job.json()["job_id"])


@dataclass
class Owed:
    users: Users
    number: int
    buyer: Buyer
    phone: str
    upload_path: str
    job_id: str

    @property
    def upload_page(self):
        return self.users.staff.get(self.users.web, self.upload_path).text

    @property
    def papers_page(self):
        return self.buyer.get(self.users.web, f"{self.buyer.path}papers/").text

    def assert_done_once(self):
        users, sql = self.users, self.users.cluster.sql
        wait_for(lambda: "<progress" not in self.upload_page, "the import")
        assert "20 added, 0 already held" in self.upload_page
        files = "SELECT count(*) FROM canonical_sourcefile WHERE name = %s"
        assert sql(files, [f"register-{self.number}.csv"]) == [(1,)]

        wait_for(lambda: "<progress" not in self.papers_page, "the paper")
        assert self.papers_page.count('data-state="ready"') == 1

        job = f"/simulations/{self.job_id}/"
        wait_for(lambda: "Retry-After" not in users.api.get(job).headers, "the simulation")
        assert users.api.get(job).json()["status"] == "done"
        runs = "SELECT ok FROM audit_entry WHERE action = 'analytix.job.run' AND details @> %s"
        assert sql(runs, [f'{{"job": "{self.job_id}"}}']) == [(True,)]

        unsent = "SELECT 1 FROM broker_inbound UNION SELECT 1 FROM broker_outbound"
        wait_for(lambda: not sql(unsent), "the WhatsApp reply")
        assert users.whatsapp_answers(self.phone) == 1

        behind = (
            "SELECT 1 FROM fractional_summary s JOIN fractional_asset a ON a.id = s.asset_id"
            " WHERE s.revision < a.revision"
        )
        wait_for(lambda: not sql(behind), "the asset's summaries")
        wait_for(lambda: not sql("SELECT 1 FROM canonical_scorebacklog"), "the scores")


@contextmanager
def work_caught_midway(users):
    """Leave work of each kind, and stop each at a write that comes after it has begun."""
    cluster = users.cluster
    tables = ["audit_entry", "documents_page", "fractional_summary"]
    begun = (
        "SELECT 1 FROM canonical_upload u, documents_paper p, analytix_job j, broker_inbound i"
        " WHERE u.status = 'running' AND p.status = 'reading' AND j.status = 'running'"
        " AND i.attempts > 0"
    )
    has_written_rows = (
        "SELECT 1 FROM pg_locks written JOIN pg_locks waiting USING (pid) WHERE NOT waiting.granted"
        " AND written.relation = 'canonical_observation'::regclass"
        " AND written.mode = 'RowExclusiveLock'"
    )
    with closing(psycopg.connect(cluster.database_url(DATABASE))) as gate:
        # With no consumer the messages wait, and no task is caught holding a table.
        cluster.stop("worker-1")
        owed = users.work_leave()
        gate.execute(f"LOCK {', '.join(tables)} IN SHARE MODE")
        cluster.start("worker-1")
        wait_for(lambda: cluster.sql(begun) and cluster.sql(has_written_rows), "all to be begun")
        yield owed
