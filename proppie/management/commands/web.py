from typing import Any

from django.core.management import BaseCommand, CommandParser
from django.db import connection

from proppie.serve import listen, serve


class Command(BaseCommand):
    help = "Run one web process: pages, the API and websockets. Run as many as you need."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="default: 8000")
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")

    def handle(self, *args: Any, host: str, port: int, **_: Any) -> None:
        connection.close()
        with listen(host, [port]) as listener:
            serve(listener)
