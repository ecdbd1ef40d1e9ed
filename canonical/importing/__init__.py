"""The import framework. An app lists its kinds of file in `IMPORTERS`, in `importers` modules."""

from canonical.importing.base import Change, Importer, Parsed
from canonical.importing.batch import Batch
from canonical.importing.incoming import Incoming
from canonical.importing.options import ImportOptions
from canonical.importing.report import ImportReport
from canonical.importing.rows import Row
from canonical.importing.spooled import NewRows
from canonical.importing.tabular import TableImporter
from canonical.parsing.errors import FileRefusedError, RowError
from canonical.parsing.headers import Field

__all__ = [
    "Batch",
    "Change",
    "Field",
    "FileRefusedError",
    "ImportOptions",
    "ImportReport",
    "Importer",
    "Incoming",
    "NewRows",
    "Parsed",
    "Row",
    "RowError",
    "TableImporter",
]
