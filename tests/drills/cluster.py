"""Several machines on one: they share PostgreSQL, Valkey and S3, and nothing on disk."""

import os
import secrets
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

import httpx
import psutil
import psycopg
import redis

from proppie.local import postgres
from proppie.local.lease import services_leased
from proppie.local.valkey import Valkey
from proppie.queues import PROMPT, SLOW
from tests.drills.s3 import S3Server, free_ports
from tests.drills.waiting import PATIENCE_SECONDS, wait_for

ROOT = Path(__file__).parents[2]
_NOT_INHERITED = ("PROPPIE_", "OPENAI_", "ANTHROPIC_", "AWS_", "WHATSAPP_", "DJANGO_", "EMAIL_")


class Node:
    """One `proppie` process with an empty data folder. It ends with the test run."""

    def __init__(self, cluster, name, arguments, environment, port=None):
        self.cluster, self.name, self.arguments, self.port = cluster, name, arguments, port
        self.environment = environment
        self.url = port and f"http://127.0.0.1:{port}"
        self.log_path = cluster.folder / f"{name}.log"
        self.process = None

    @property
    def log(self):
        return self.log_path.read_text()

    @property
    def is_running(self):
        return self.process is not None and self.process.poll() is None

    def start(self):
        with self.log_path.open("ab") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "proppie.local.children", "proppie", *self.arguments],
                env=self.cluster.machine(self.name) | self.environment,
                cwd=ROOT,
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    def is_ready(self):
        assert self.is_running, f"{self.name} ended:\n{self.log[-3000:]}"
        if self.url:
            with suppress(httpx.TransportError):
                return httpx.get(f"{self.url}/healthz", trust_env=False).is_success
            return False
        if self.arguments[0] == "worker":
            # A worker binds a queue of its own for remote control once it is consuming.
            bound = self.cluster.redis.smembers("_kombu.binding.celery.pidbox")
            return any(f"{self.process.pid}@{socket.gethostname()}".encode() in b for b in bound)
        return True

    def stop(self, how=signal.SIGTERM):
        if self.is_running:
            self.process.send_signal(how)
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(30)
        if self.process and not self.process.stdin.closed:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.communicate()


class Cluster:
    """Parts are known by id: `postgres`, `valkey`, `s3`, `web-1`, `worker-1`, `scheduler-1`..."""

    def __init__(self, folder, environment):
        self.folder = folder
        self.postgres = postgres.Postgres(folder / "services")
        self.valkey = Valkey(folder / "services")
        self.s3 = S3Server(folder / "s3")
        self.nodes = {}
        self.redis = redis.Redis(unix_socket_path=str(self.valkey.socket_path))
        self.environment = {
            "DATABASE_URL": self.database_url(postgres.DATABASE),
            "REDIS_URL": f"unix://{self.valkey.socket_path}",
            "PROPPIE_SECRET_KEY": secrets.token_urlsafe(48),
            "PROPPIE_AUDIT_KEY": secrets.token_urlsafe(48),
            "PROPPIE_ENCRYPTION_KEYS": secrets.token_urlsafe(48),
            "PROPPIE_METRICS_TOKEN": secrets.token_urlsafe(24),
            "PROPPIE_EMBEDDINGS": "off",
            "PROPPIE_OCR_INSTALL": "0",
            "NO_PROXY": "127.0.0.1",
            **self.s3.environment,
            **environment,
        }

    @property
    def webs(self):
        return [node for node in self.nodes.values() if node.url]

    def database_url(self, name):
        login = f"{postgres.ROLE}:{self.postgres.password}"
        return f"postgres://{login}@/{name}?host={quote(str(self.postgres.socket_dir))}"

    def machine(self, name):
        """The environment of a machine that has never run PropPie."""
        kept = {
            variable: value
            for variable, value in os.environ.items()
            if variable == "PROPPIE_CACHE" or not variable.startswith(_NOT_INHERITED)
        }
        home = self.folder / "homes" / f"{name}-{secrets.token_hex(3)}"
        return kept | self.environment | {"PROPPIE_HOME": str(home)}

    def add(self, role, *arguments, **environment):
        """Start one more `web`, `worker` or `scheduler`. Follow with `wait_until_ready`."""
        name = f"{role}-{1 + sum(each.startswith(role) for each in self.nodes)}"
        port = free_ports(1)[0] if role == "web" else None
        arguments = [role, *arguments, *([f"--port={port}"] if port else [])]
        self.nodes[name] = Node(self, name, arguments, environment, port)
        self.nodes[name].start()
        return self.nodes[name]

    def wait_until_ready(self):
        for node in self.nodes.values():
            if not node.process.stdin.closed:
                wait_for(node.is_ready, f"{node.name} to be ready")

    def start(self, name):
        """Returns once it is ready. A node keeps its port, and gets a new, empty data folder."""
        part = self._part(name)
        part.start()
        if isinstance(part, Node):
            wait_for(part.is_ready, f"{name} to be ready")

    def stop(self, name):
        self._part(name).stop()

    def kill(self, name):
        part = self._part(name)
        if isinstance(part, Node | S3Server):
            part.stop(signal.SIGKILL)
        else:
            self._signal(name, signal.SIGKILL)
            wait_for(lambda: part.process() is None, f"{name} to end")

    def restart(self, name):
        self.stop(name)
        self.start(name)

    @contextmanager
    def frozen(self, name):
        """The part keeps its connections open, and answers nothing."""
        self._signal(name, signal.SIGSTOP)
        try:
            yield
        finally:
            self._signal(name, signal.SIGCONT)

    def run(self, *arguments, check=True, input=None, **environment):
        """A `proppie` command, on a machine of its own."""
        done = subprocess.run(
            [sys.executable, "-m", "proppie", *map(str, arguments)],
            env=self.machine("command") | environment,
            cwd=ROOT,
            input=input,
            capture_output=True,
            text=True,
            timeout=5 * PATIENCE_SECONDS,
        )
        assert not check or done.returncode == 0, done.stderr
        return done

    def python(self, code, **environment):
        """What some code prints, run with Django set up."""
        return self.run(
            "manage", "shell", "--verbosity=0", "-c", code, **environment
        ).stdout.strip()

    def sql(self, query, parameters=None):
        with psycopg.connect(self.database_url(postgres.DATABASE), autocommit=True) as database:
            cursor = database.execute(query, parameters)
            return cursor.fetchall() if cursor.description else None

    def _part(self, name):
        return {"postgres": self.postgres, "valkey": self.valkey, "s3": self.s3, **self.nodes}[name]

    def _signal(self, name, number):
        part = self._part(name)
        if isinstance(part, Node | S3Server):
            os.killpg(part.process.pid, number)
            return
        server = part.process()
        server.send_signal(number)

        for child in server.children() if number != signal.SIGKILL else ():
            with suppress(psutil.NoSuchProcess):
                child.send_signal(number)


@contextmanager
def cluster_running(folder, *, webs=2, workers=(PROMPT, SLOW), scheduler=False, demo=True, **env):
    """`workers` gives each worker's queues. Keywords in capitals go into every environment."""
    cluster = Cluster(folder, env)
    with ExitStack() as stack:
        stack.enter_context(services_leased(folder / "services"))
        for name in ("postgres", "valkey", "s3"):
            stack.callback(cluster.stop, name)
            cluster.start(name)
        stack.callback(lambda: [node.stop(signal.SIGKILL) for node in cluster.nodes.values()])
        if demo:
            cluster.run("demo")
        for _ in range(webs):
            cluster.add("web")
        for queues in workers:
            cluster.add("worker", f"--queues={','.join(queues)}")
        if scheduler:
            cluster.add("scheduler")
        cluster.wait_until_ready()
        yield cluster
