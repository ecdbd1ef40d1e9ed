"""A real S3 server on loopback: SeaweedFS, from conda-forge."""

import json
import os
import secrets
import signal
import socket
import subprocess
from contextlib import ExitStack, suppress

import boto3
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from proppie.local.programs import programs_install
from tests.drills.waiting import wait_for

BUCKET = "proppie"
PREFIX = "store"
_PORTS = [
    f"{part}.port{grpc}" for part in ("master", "volume", "filer", "s3") for grpc in ("", ".grpc")
]


def free_ports(count):
    with ExitStack() as stack:
        held = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [each.getsockname()[1] for each in held]


class S3Server:
    def __init__(self, folder):
        self.folder, self.process = folder, None
        self.ports = dict(zip(_PORTS, free_ports(len(_PORTS)), strict=True))
        self.url = f"http://127.0.0.1:{self.ports['s3.port']}"
        self.secret = secrets.token_hex(16)
        self.environment = {
            "PROPPIE_FILES": f"s3://{BUCKET}/{PREFIX}",
            "AWS_ENDPOINT_URL": self.url,
            "AWS_ACCESS_KEY_ID": "drill",
            "AWS_SECRET_ACCESS_KEY": self.secret,
            "AWS_DEFAULT_REGION": "us-east-1",
            "AWS_EC2_METADATA_DISABLED": "true",
        }
        self.client = boto3.client(
            "s3",
            endpoint_url=self.url,
            aws_access_key_id="drill",
            aws_secret_access_key=self.secret,
            region_name="us-east-1",
            config=Config(proxies={}, retries={"total_max_attempts": 1}, read_timeout=10),
        )

    def start(self, *, read_only=False):
        self.folder.mkdir(exist_ok=True)
        identity = {
            "name": "drill",
            "credentials": [{"accessKey": "drill", "secretKey": self.secret}],
            "actions": ["Read", "List"] if read_only else ["Admin", "Read", "List", "Write"],
        }
        (self.folder / "s3.json").write_text(json.dumps({"identities": [identity]}))
        flags = self.ports | {
            "ip": "127.0.0.1",
            "ip.bind": "127.0.0.1",
            "master.telemetry": "false",
            "master.volumeSizeLimitMB": 256,
            "master.electionTimeout": "1s",
            "volume.max": 64,
            "volume.preStopSeconds": 0,
            "dir": self.folder,
            "s3": "true",
            "s3.config": self.folder / "s3.json",
            "s3.port.iceberg": 0,
        }
        weed = programs_install("seaweedfs-4", ["seaweedfs 4.*"]) / "weed"
        with (self.folder / "log").open("ab") as log:
            self.process = subprocess.Popen(
                [weed, "server", *(f"-{flag}={value}" for flag, value in flags.items())],
                env={"PATH": os.defpath},
                cwd=self.folder,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        wait_for(lambda: self._is_ready(read_only), "S3 to be ready")

    def stop(self, how=signal.SIGKILL):
        if self.process:
            self.process.send_signal(how)
            self.process.wait()

    def writes_refuse(self, refused=True):
        self.stop()
        self.start(read_only=refused)

    def objects(self, prefix=PREFIX):
        pages = self.client.get_paginator("list_objects_v2").paginate(Bucket=BUCKET, Prefix=prefix)
        keys = [each["Key"] for page in pages for each in page.get("Contents", [])]
        return {key: self.client.get_object(Bucket=BUCKET, Key=key)["Body"].read() for key in keys}

    def _is_ready(self, read_only):
        assert self.process.poll() is None, (self.folder / "log").read_text()[-3000:]
        try:
            if not read_only:
                with suppress(ClientError):
                    self.client.create_bucket(Bucket=BUCKET)
                self.client.put_object(Bucket=BUCKET, Key="ready", Body=b"ready" * 1000)
            return bool(self.client.get_object(Bucket=BUCKET, Key="ready")["Body"].read())
        except (BotoCoreError, ClientError):
            return False
