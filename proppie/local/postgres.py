import os
import pwd
import shutil
import signal
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from proppie.home import is_root, secret
from proppie.local.service import Service

ROLE = "proppie"
DATABASE = "postgres"
PORT = 5432

SETTINGS = {
    "listen_addresses": "",
    "port": PORT,
    "shared_buffers": "512MB",
    "work_mem": "32MB",
    "maintenance_work_mem": "256MB",
    "max_wal_size": "2GB",
    "random_page_cost": "1.1",
    # Compiling costs more than it saves on queries that must answer within a chat turn.
    "jit": "off",
    # A failed statement's text can hold what a user typed.
    "log_min_error_statement": "panic",
}


class Postgres(Service):
    name = "postgres"
    variable = "DATABASE_URL"
    stop_signal = signal.SIGINT

    @property
    def password(self) -> str:
        return secret("postgres-password", self.home)

    @property
    def pid_path(self) -> Path:
        return self.data_dir / "postmaster.pid"

    def is_ready(self) -> bool:
        # The server writes its state on the last line of its pid file; pg_ctl reads the same.
        try:
            state = self.pid_path.read_text().split()[-1]
        except (OSError, IndexError):
            return False
        return state == "ready" and self.process() is not None

    def launch(self, programs: Path) -> subprocess.Popen[bytes]:
        if not self.data_dir.exists():
            self._initialise(programs)
        with self._handed_over(self.data_dir, self.socket_dir) as (data, sockets):
            settings = {**SETTINGS, "unix_socket_directories": sockets.path}
            flags = [f"--{key}={value}" for key, value in settings.items()]
            return self._spawn([str(programs / "postgres"), "-D", data.path, *flags], data, sockets)

    def _initialise(self, programs: Path) -> None:
        """Build the data folder aside, so that a crash never leaves half of one."""
        draft = self.home / "postgres.new"
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(mode=0o700)
        (draft / "password").write_text(self.password)
        (draft / "password").chmod(0o644)
        with self._handed_over(draft) as (folder,):
            command = [
                str(programs / "initdb"),
                f"--pgdata={folder.path}/data",
                f"--pwfile={folder.path}/password",
                f"--username={ROLE}",
                "--auth=scram-sha-256",
                "--encoding=UTF8",
                # Under plain C, trigram similarity of Devanagari is silently zero.
                "--locale=C.UTF-8",
            ]
            if self._spawn(command, folder).wait():
                raise self._failure()
        (draft / "data").rename(self.data_dir)
        shutil.rmtree(draft)

    def _account(self) -> pwd.struct_passwd:
        """PostgreSQL refuses to run as root, so root lends it an unprivileged account."""
        if self.data_dir.exists() and (owner := self.data_dir.stat().st_uid):
            return pwd.getpwuid(owner)
        try:
            return pwd.getpwnam("postgres")
        except KeyError:
            return pwd.getpwnam("nobody")

    @contextmanager
    def _handed_over(self, *folders: Path) -> Iterator[list["OpenFolder"]]:
        with ExitStack() as stack:
            opened = []
            for folder in folders:
                if is_root():
                    account = self._account()
                    os.chown(folder, account.pw_uid, account.pw_gid)
                opened.append(OpenFolder(folder))
                stack.callback(os.close, opened[-1].descriptor)
            yield opened

    def _spawn(self, command: list[str], *folders: "OpenFolder") -> subprocess.Popen[bytes]:
        account = self._account() if is_root() else None
        with self.log_path.open("ab") as log:
            return subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd="/",
                env={"PATH": os.defpath},
                user=account and account.pw_uid,
                group=account and account.pw_gid,
                extra_groups=[] if account else None,
                pass_fds=[folder.descriptor for folder in folders],
                start_new_session=True,
            )


class OpenFolder:
    """A folder that the lent account can use even where its parents, like /root, are closed."""

    def __init__(self, folder: Path) -> None:
        self.descriptor = os.open(folder, os.O_RDONLY)
        by_descriptor = Path(f"/proc/self/fd/{self.descriptor}")
        self.path = str(by_descriptor if is_root() and by_descriptor.exists() else folder)
