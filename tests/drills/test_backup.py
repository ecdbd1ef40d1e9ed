"""From a busy cluster on S3, to one machine with nothing set, and on to a new bucket."""

import json
import stat
import threading
from contextlib import contextmanager

from tests.drills.chat import Buyer, status_of
from tests.drills.s3 import BUCKET

CLUSTER = {"webs": 1, "workers": [], "PROPPIE_VISITOR_RATE": "9999", "PROPPIE_ADDRESS_RATE": "9999"}
QUESTIONS = [
    "When will Kalpit Greens be ready?",
    "I earn 1.5 lakh a month and have 20 lakh saved. What can I afford?",
]
KEYS = ["PROPPIE_SECRET_KEY", "PROPPIE_AUDIT_KEY", "PROPPIE_ENCRYPTION_KEYS"]
FILES_OPENED = """
import hashlib
from canonical.models import SourceFile
from proppie.encryption import decrypt
files = SourceFile.objects.exclude(raw="")
print(sum(hashlib.sha256(decrypt(each.raw.read())).hexdigest() == each.sha256 for each in files))
"""


def holdings(cluster, **machine):
    cluster.run("manage", "check_audit_log", **machine)
    lines = cluster.run("ask", "--json", *QUESTIONS, **machine).stdout.splitlines()
    answers = [(turn["text"], turn["citations"]) for turn in map(json.loads, lines)]
    return answers, int(cluster.python(FILES_OPENED, **machine))


@contextmanager
def buyers_asking(web):
    stopping, statuses = threading.Event(), []

    def keep_asking():
        while not stopping.wait(0.05):
            statuses.append(status_of(Buyer(web).ask(web, QUESTIONS[0])))

    (thread := threading.Thread(target=keep_asking)).start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()
    assert set(statuses) == {"answered"}


def test_a_round_trip_keeps_answers_files_and_the_log(cluster, tmp_path):
    (tmp_path / "practice.toml").write_text("[income_share_limit]\nvalue = 33")
    cluster.run("manage", "operator_file", tmp_path / "practice.toml")
    original = answers, files = holdings(cluster)
    assert files > 0 and "33%" in answers[1][0]
    sealed, plain = tmp_path / "sealed.backup", tmp_path / "plain.backup"
    passphrase = {"PROPPIE_BACKUP_PASSPHRASE": "four words at least"}
    with buyers_asking(cluster.webs[0]):
        cluster.run("backup", sealed, **passphrase)
    assert stat.S_IMODE(sealed.stat().st_mode) == 0o600
    assert "not empty" in cluster.run("restore", sealed, check=False, **passphrase).stderr

    laptop = dict.fromkeys(["DATABASE_URL", "REDIS_URL", "PROPPIE_FILES", *KEYS], "")
    laptop["PROPPIE_HOME"] = str(tmp_path / "home")
    assert "passphrase" in cluster.run("restore", sealed, check=False, **laptop).stderr
    cluster.run("restore", sealed, **laptop, **passphrase)
    assert holdings(cluster, **laptop) == original

    cluster.run("backup", plain, **laptop)
    cluster.sql("CREATE DATABASE second")
    second = {"DATABASE_URL": cluster.database_url("second"), "PROPPIE_FILES": f"s3://{BUCKET}/two"}
    (tmp_path / "cut.backup").write_bytes(plain.read_bytes()[:-100])
    assert (
        "damaged" in cluster.run("restore", tmp_path / "cut.backup", check=False, **second).stderr
    )
    assert cluster.s3.objects("two") == {}
    cluster.run("restore", plain, **second)
    assert holdings(cluster, **second) == original
