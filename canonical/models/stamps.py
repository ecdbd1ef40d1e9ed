from django.db import models


class Stamp(models.Model):
    """A mark that a trigger replaces whenever a table is written to. See `canonical.stamps`."""

    mark = models.UUIDField(primary_key=True)
    table_name = models.CharField(max_length=63)

    def __str__(self) -> str:
        return f"{self.table_name} at {self.mark}"
