from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from analytix.narratives.services import KINDS, narrate
from proppie.jsonlines import BadInputError


class Command(BaseCommand):
    help = "Write delay forensics or a counterfactual, with its sources."

    def add_arguments(self, parser: CommandParser) -> None:
        kinds = parser.add_subparsers(dest="kind", required=True)
        for kind, (_title, tool, _telling) in KINDS.items():
            own = kinds.add_parser(kind, help=tool.description)
            own.add_argument("--json", action="store_true", help="print one JSON object")
            for name, field in tool.input_type.model_fields.items():
                described = (field.description or "").replace("%", "%%")
                own.add_argument(f"--{name.replace('_', '-')}", help=described)

    def handle(self, *args: Any, **options: Any) -> None:
        kind = options["kind"]
        query = {name: options[name] for name in KINDS[kind][1].input_type.model_fields}
        try:
            told = narrate(kind=kind, query=query, actor="command line")
        except BadInputError as error:
            raise CommandError(str(error)) from None
        if options["json"]:
            self.stdout.write(told.model_dump_json())
        else:
            sources = "\n".join(told.answer.source_lines())
            self.stdout.write(
                "\n\n".join([told.title, told.text, sources, f"Trace {told.trace_id}"])
            )
