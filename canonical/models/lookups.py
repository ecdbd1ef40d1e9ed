from typing import Any

from django.db import models


@models.CharField.register_lookup
@models.TextField.register_lookup
@models.IntegerField.register_lookup
@models.UUIDField.register_lookup
class AnyOf(models.Lookup):
    """`key__any=keys`: like `__in`, but one array parameter, so quick for thousands of values."""

    lookup_name = "any"
    prepare_rhs = False

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        column, parameters = self.process_lhs(compiler, connection)
        element = self.lhs.output_field.cast_db_type(connection).partition("(")[0]
        return f"{column} = ANY(%s::{element}[])", (*parameters, self.rhs)

    def get_prep_lookup(self) -> list[Any]:
        return list(self.rhs)
