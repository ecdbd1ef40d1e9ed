"""The `proppie` command: start what a subcommand needs, then hand over to Django."""

import os
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from importlib.metadata import version

from proppie.home import home_dir
from proppie.local import LocalServiceError


@dataclass(frozen=True)
class Subcommand:
    django_name: str
    summary: str
    needs_services: bool = True


SUBCOMMANDS = {
    "up": Subcommand("up", "start the database, workers, scheduler and web server"),
    "web": Subcommand("web", "run one web process"),
    "worker": Subcommand("worker", "run one worker, for some or all queues"),
    "scheduler": Subcommand("scheduler", "queue periodic tasks"),
    "import": Subcommand("import_records", "import files, folders or URLs"),
    "demo": Subcommand("demo", "load or remove the fictional data"),
    "ask": Subcommand("ask", "put questions to the Broker"),
    "narrate": Subcommand("narrate", "write delay forensics or a counterfactual"),
    "tool": Subcommand("tool", "run one tool on JSON lines"),
    "verify": Subcommand("verify", "check text against facts", needs_services=False),
    "eval": Subcommand("evaluate", "report on quality"),
    "bench": Subcommand("bench", "report on speed"),
    "backup": Subcommand("backup", "write the database, files and keys to one archive"),
    "restore": Subcommand("restore", "fill an empty installation from an archive"),
    "keys": Subcommand("keys", "print the keys that other machines need", needs_services=False),
    "manage": Subcommand("", "run any Django command"),
}

# These Django commands run on a database that is behind, and with keys that it does not know.
UNMIGRATED = {"migrate", "makemigrations", "restore"}
UNJOINED = {"accept", *UNMIGRATED}


def main(arguments: Sequence[str] | None = None) -> None:
    name, *rest = (sys.argv[1:] if arguments is None else arguments) or ["--help"]
    if name in {"-h", "--help", "help"}:
        print(_usage())
    elif name == "--version":
        print(version("proppie"))
    elif name not in SUBCOMMANDS:
        print(f"proppie: there is no command {name!r}.\n\n{_usage()}", file=sys.stderr)
        sys.exit(2)
    else:
        try:
            _run(name, rest)
        except LocalServiceError as error:
            sys.exit(f"proppie: {error}")
        except KeyboardInterrupt:
            sys.exit(130)
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(141)


def _usage() -> str:
    lines = [f"  {name:<11}{command.summary}" for name, command in SUBCOMMANDS.items()]
    return "\n".join(["usage: proppie COMMAND [--help] ...", "", *lines])


def _run(name: str, arguments: list[str]) -> None:
    command = SUBCOMMANDS[name]
    arguments = [command.django_name, *arguments] if command.django_name else arguments
    needs_services = command.needs_services and _reaches_the_store(arguments)
    _check_platform_and_home()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "proppie.settings")

    import django
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line
    from django.db import OperationalError

    from proppie.database import database_disconnect
    from proppie.local.lease import services_leased
    from proppie.outages import FileStoreError

    with services_leased(home_dir()) if needs_services else nullcontext():
        try:
            django.setup()
        except ImproperlyConfigured as error:
            sys.exit(f"proppie: {error}")
        try:
            if needs_services and arguments:
                _store_prepare(arguments[0])
            execute_from_command_line(["proppie", *arguments])
        except OperationalError as error:
            sys.exit(f"proppie: the database did not answer: {error}")
        except FileStoreError as error:
            sys.exit(f"proppie: {error.strerror}")
        finally:
            database_disconnect()


def _reaches_the_store(arguments: list[str]) -> bool:
    flags = {argument.partition("=")[0] for argument in arguments}
    if flags & {"-h", "--help"}:
        return False
    if arguments[:1] == ["restore"]:
        return not flags & {"--check", "--keys"}
    return arguments[:1] != ["check"] or "--database" in flags


def _store_prepare(django_name: str) -> None:
    from proppie.database import database_migrate, database_reach
    from proppie.installation import ForeignStoreError, installation_join

    if django_name not in UNMIGRATED:
        database_migrate()
    else:
        database_reach().close()
    if django_name not in UNJOINED:
        try:
            installation_join()
        except ForeignStoreError as error:
            sys.exit(f"proppie: {error}")


def _check_platform_and_home() -> None:
    if sys.platform == "win32":
        raise LocalServiceError("PropPie runs on Linux and macOS. On Windows, use WSL.")
    home = home_dir()
    try:
        home.mkdir(parents=True, exist_ok=True)
        usable = os.access(home, os.W_OK)
    except OSError:
        usable = False
    if not usable:
        raise LocalServiceError(f"Cannot write to {home}. Set PROPPIE_HOME to a folder you own.")
