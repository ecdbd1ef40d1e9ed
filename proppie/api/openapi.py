"""Describe each `operation` in OpenAPI, from the same models that validate and answer it."""

from typing import Any, cast

from django_filters import DateFilter, Filter, MultipleChoiceFilter, NumberFilter
from drf_spectacular.drainage import warn
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import ResolvedComponent
from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode

from proppie.api.errors import Failure
from proppie.api.filters import FlagFilter
from proppie.api.reading import LONGEST_PARAMETER
from proppie.api.views import CSV, FORMATS, JSON, ApiView, Operation

Schema = dict[str, Any]

REFERENCE = "#/components/schemas/{model}"
# Not blank, and with no NUL.
TEXT = r"^[^\x00]*[^\x00\s\x1c-\x1f\x85][^\x00]*$"
FAILURES = {
    400: "The request breaks this schema. `fields` says where.",
    401: "The key is missing, unknown, revoked or expired.",
    403: "The key lacks the scope.",
    404: "There is no such thing, or it is another organisation's.",
    406: "It cannot answer in the type that `Accept` asks for.",
    413: "The request is too large.",
    415: "The body is not `application/json`.",
    422: "The request fits this schema, but names what is unknown or does not go together.",
    429: "Past the rate or the monthly quota.",
    500: "The fault is ours.",
    503: "A service that the API needs is down.",
}
HEADERS = {
    "RateLimit-Limit": "Calls allowed in a minute.",
    "RateLimit-Remaining": "Calls left in this minute.",
    "RateLimit-Reset": "Seconds until this minute ends.",
    "Quota-Limit": "Calls allowed in a month.",
    "Quota-Remaining": "Calls left in this month.",
}


class _Untitled(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


class OperationSchema(AutoSchema):
    @property
    def declared(self) -> Operation:
        return getattr(self.view, self.method.lower()).operation

    def get_summary(self) -> str:
        return self.declared.summary

    def get_description(self) -> str:  # type: ignore[override]
        return f"{super().get_description()}\n\nScope: `{cast(ApiView, self.view).scope}`.".strip()

    def get_operation_id(self) -> str:
        return "_".join(self.declared.summary.lower().replace("'", "").replace(",", "").split())

    def get_request_serializer(self) -> None:
        return None

    def get_response_serializers(self) -> Any:
        return {200: None}

    def get_operation(self, *args: Any, **kwargs: Any) -> Schema | None:
        operation = super().get_operation(*args, **kwargs)
        assert operation
        declared = self.declared
        operation["parameters"] = [*operation.get("parameters", []), *self._query_parameters()]
        if declared.body:
            content = {"schema": self._reference(declared.body, "validation")}
            example = {"example": declared.example} if declared.example else {}
            operation["requestBody"] = {"required": True, "content": {JSON: content | example}}
        for parameter in operation["parameters"]:
            parameter["schema"] = declared.path.get(parameter["name"], parameter["schema"])
            if not declared.body and parameter["name"] in declared.example:
                parameter["example"] = declared.example[parameter["name"]]
        operation["responses"] = self._responses()
        return operation

    def _query_parameters(self) -> list[Schema]:
        query = self._schema(self.declared.query, "validation") if self.declared.query else {}
        filterset = getattr(self.view, "filterset_class", None)
        filters = filterset.base_filters if filterset else {}
        fields = {name: _filter_schema(each) for name, each in filters.items()}
        fields |= query.get("properties", {})
        if self.declared.csv:
            fields["format"] = {"enum": list(FORMATS), "type": "string", "default": "json"}
        return [_parameter(name, each, query.get("required", [])) for name, each in fields.items()]

    def _responses(self) -> Schema:
        declared = self.declared
        content = {JSON: {"schema": self._reference(declared.returns, "serialization")}}
        headers = {name: _header(meaning, "integer") for name, meaning in HEADERS.items()}
        responses: dict[int, Schema] = {
            status: {"description": meaning, "content": dict(content), "headers": dict(headers)}
            for status, meaning in ({200: "OK"} | declared.also).items()
        }
        if declared.csv:
            responses[200]["content"][CSV] = {"schema": {"type": "string"}}
        if self.method == "GET":
            responses[200]["headers"]["ETag"] = _header("Send it as `If-None-Match`.", "string")
            responses[304] = {"description": "Unchanged since the `ETag` that you sent."}
        failure = {JSON: {"schema": self._reference(Failure, "serialization")}}
        for status, meaning in FAILURES.items():
            if declared.body or status != 415:
                responses[status] = {"description": meaning, "content": failure}
        for status in (429, 503):
            responses[status]["headers"] = {"Retry-After": _header("Seconds to wait.", "integer")}
        return {str(status): responses[status] for status in sorted(responses)}

    def _schema(self, model: type[BaseModel], mode: JsonSchemaMode) -> Schema:
        schema = model.model_json_schema(
            ref_template=REFERENCE, schema_generator=_Untitled, mode=mode
        )
        for name, part in schema.pop("$defs", {}).items():
            self._register(name, part)
        return schema

    def _reference(self, model: type[BaseModel], mode: JsonSchemaMode) -> Schema:
        self._register(model.__name__, self._schema(model, mode))
        return {"$ref": REFERENCE.format(model=model.__name__)}

    def _register(self, name: str, schema: Schema) -> None:
        component = ResolvedComponent(name, ResolvedComponent.SCHEMA, schema=schema, object=name)
        if component in self.registry and self.registry[component].schema != schema:
            warn(f"Two different models are named {name}. Rename one.")
        self.registry.register_on_missing(component)


def _filter_schema(given: Filter) -> Schema:
    schema: Schema = {"type": "string"}
    if isinstance(given, FlagFilter):
        schema = {"type": "boolean"}
    elif isinstance(given, DateFilter):
        schema["format"] = "date"
    elif isinstance(given, NumberFilter):
        limits = {"minimum": given.extra.get("min_value"), "maximum": given.extra.get("max_value")}
        schema = {"type": "number"} | {key: at for key, at in limits.items() if at is not None}
    elif choices := given.extra.get("choices"):
        schema["enum"] = [value for value, _label in choices]
    if isinstance(given, MultipleChoiceFilter):
        schema = {"type": "array", "items": schema}
    return schema | {"description": str(given.extra.get("help_text", ""))}


def _parameter(name: str, field: Schema, required: list[str]) -> Schema:
    """A query string has no null and no empty value: such a parameter is left out."""
    options = [each for each in field.get("anyOf", []) if each != {"type": "null"}]
    schema = {key: value for key, value in field.items() if value not in (None, "", [])}
    if options:
        del schema["anyOf"]
        schema |= options[0] if len(options) == 1 else {"anyOf": options}
    if schema.get("type") == "string" and not {"enum", "format", "pattern"} & set(schema):
        longest = min(schema.get("maxLength", LONGEST_PARAMETER), LONGEST_PARAMETER)
        schema |= {"minLength": 1, "maxLength": longest, "pattern": TEXT}
    parameter = {"name": name, "in": "query", "required": name in required}
    if description := schema.pop("description", ""):
        parameter["description"] = description
    return parameter | {"schema": schema}


def _header(meaning: str, kind: str) -> Schema:
    return {"description": meaning, "schema": {"type": kind}}
