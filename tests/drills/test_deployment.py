"""The shipped configuration, read by the programs that it is for. No container is run."""

import json
import subprocess
from contextlib import suppress

import httpx

from proppie.local.programs import programs_install
from proppie.queues import Queue
from tests.drills.chat import Buyer
from tests.drills.cluster import ROOT
from tests.drills.s3 import free_ports
from tests.drills.waiting import wait_for

CLUSTER = {"webs": 1, "workers": []}


def test_compose_accepts_the_file_and_its_commands_run(cluster, tmp_path):
    compose = programs_install("docker-compose", ["docker-compose"]) / "docker-compose"
    command = [compose, f"--file={ROOT / 'compose.yaml'}", f"--project-directory={tmp_path}"]
    command += ["config", "--format=json"]
    settings = "PROPPIE_URL=https://homes.example\nPOSTGRES_PASSWORD=password\n"
    (tmp_path / ".env").write_text(settings)
    assert "proppie keys" in subprocess.run(command, capture_output=True, text=True).stderr

    (tmp_path / ".env").write_text(settings + cluster.run("keys").stdout)
    services = json.loads(subprocess.check_output(command))["services"]
    commands = [each["command"] for each in services.values() if "build" in each]
    for role, *flags in commands:
        cluster.add(role, *flags, *(["--host=127.0.0.1"] if role == "web" else []))
    cluster.wait_until_ready()
    queues = [flags[0].partition("=")[2] for role, *flags in commands if role == "worker"]
    assert sorted(",".join(queues).split(",")) == sorted(Queue)


def test_prometheus_scrapes_and_every_alert_rule_evaluates(cluster, tmp_path):
    web, (port,) = cluster.webs[0], free_ports(1)
    job = {
        "job_name": "proppie",
        "authorization": {"credentials": cluster.environment["PROPPIE_METRICS_TOKEN"]},
        "static_configs": [{"targets": [f"127.0.0.1:{web.port}"]}],
    }
    configuration = {
        "global": {"scrape_interval": "4s", "evaluation_interval": "2s"},
        "rule_files": [str(ROOT / "deploy" / "alerts.yml")],
        "scrape_configs": [job],
    }
    (tmp_path / "prometheus.yml").write_text(json.dumps(configuration))
    program = programs_install("prometheus", ["prometheus"]) / "prometheus"

    def api(path, **parameters):
        with suppress(httpx.HTTPError):
            url = f"http://127.0.0.1:{port}/api/v1/{path}"
            return (
                httpx.get(url, params=parameters, trust_env=False).raise_for_status().json()["data"]
            )
        return {}

    def rules():
        return {rule["name"]: rule for group in api("rules")["groups"] for rule in group["rules"]}

    with subprocess.Popen([program, f"--web.listen-address=127.0.0.1:{port}"], cwd=tmp_path) as run:
        try:
            Buyer(web).ask(web, "Hello")
            wait_for(
                lambda: api("query", query="proppie_turns_total > 0").get("result"), "a scrape"
            )
            wait_for(lambda: {rule["health"] for rule in rules().values()} == {"ok"}, "the rules")
            assert rules()["PropPieNotReady"]["state"] == "inactive"
            cluster.kill("valkey")
            (alert,) = wait_for(lambda: rules()["PropPieNotReady"]["alerts"], "the alert")
            assert alert["labels"]["check"] == "queue"
        finally:
            cluster.start("valkey")
            run.kill()
