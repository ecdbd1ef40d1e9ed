import gc
import os
import warnings

from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import SessionMiddlewareStack
from django.conf import settings
from django.core.asgi import get_asgi_application
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "proppie.settings")
# WhiteNoise reads files synchronously. They are small, and Django reads them on a thread.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")

pages = get_asgi_application()

# These need the apps loaded.
from broker.routing import websocket_urlpatterns  # noqa: E402
from broker.warming import broker_warm  # noqa: E402
from proppie.languages import localised_sockets  # noqa: E402
from proppie.limits.bodies import bodies_bounded  # noqa: E402
from proppie.limits.sockets import sockets_limited  # noqa: E402
from proppie.monitoring.instruments import sharing_start  # noqa: E402
from proppie.monitoring.observing import sockets_observed  # noqa: E402
from proppie.security import same_origin_sockets  # noqa: E402
from proppie.unavailable import sockets_excused  # noqa: E402

broker_warm()
sharing_start()
# What is loaded by now stays, so no collection need stop every thread to walk it again.
gc.freeze()

sockets = same_origin_sockets(
    sockets_excused(SessionMiddlewareStack(URLRouter(websocket_urlpatterns)))
)
sockets = sockets_observed(localised_sockets(sockets_limited(sockets)))
application = ProxyHeadersMiddleware(
    ProtocolTypeRouter({"http": bodies_bounded(pages), "websocket": sockets}),
    trusted_hosts=settings.TRUSTED_PROXIES,
)
