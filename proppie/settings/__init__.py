"""Settings come from the environment; docs/operations.md lists every variable."""

from proppie.settings.accounts import *  # noqa: F403
from proppie.settings.api import *  # noqa: F403
from proppie.settings.core import *  # noqa: F403
from proppie.settings.documents import *  # noqa: F403
from proppie.settings.models import *  # noqa: F403
from proppie.settings.services import *  # noqa: F403
from proppie.settings.web import *  # noqa: F403
from proppie.settings.whatsapp import *  # noqa: F403
