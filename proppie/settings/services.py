"""The database, queue, cache and file store."""

import ssl
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from proppie.local import postgres
from proppie.local.valkey import Valkey
from proppie.queues import ROUTES, Queue
from proppie.settings.core import HOME, env


def _database() -> dict[str, Any]:
    if env.str("DATABASE_URL", default=""):
        return env.db_url("DATABASE_URL")
    local = postgres.Postgres(HOME)
    return {
        "HOST": str(local.socket_dir),
        "PORT": postgres.PORT,
        "NAME": postgres.DATABASE,
        "USER": postgres.ROLE,
        "PASSWORD": local.password,
    }


def _file_store(address: str) -> dict[str, Any]:
    if "://" not in address:
        return {"BACKEND": "proppie.files.folder.FolderStore"}
    url = urlsplit(address)
    if url.scheme != "s3" or not url.netloc or "@" in url.netloc:
        raise ImproperlyConfigured("PROPPIE_FILES must be a folder, or s3://BUCKET/PREFIX.")
    from botocore.config import Config

    endpoint = env.str("AWS_ENDPOINT_URL", default="") or None
    client = Config(
        connect_timeout=3,
        read_timeout=15,
        retries={"mode": "standard", "total_max_attempts": 3},
        s3={"addressing_style": "path" if endpoint else "auto"},
    )
    return {
        "BACKEND": "proppie.files.bucket.ObjectStore",
        "OPTIONS": {
            "bucket_name": url.netloc,
            "location": url.path.strip("/"),
            "endpoint_url": endpoint,
            "client_config": client,
        },
    }


DATABASES: dict[str, dict[str, Any]] = {"default": _database() | {"ENGINE": "proppie.postgresql"}}
# Over TCP, a server that has vanished is noticed in half a minute. DATABASE_URL may say otherwise.
DATABASES["default"]["OPTIONS"] = {
    "connect_timeout": 5,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 30_000,
} | DATABASES["default"].get("OPTIONS", {})
DATABASES["default"]["OPTIONS"]["pool"] = {
    "min_size": 1,
    "max_size": env.int("PROPPIE_DATABASE_CONNECTIONS", default=20),
    # The wait for a connection while all are in use. A server that is down is not waited for.
    "timeout": 30,
    # The pool doubles its pause after each failure. Starting afresh keeps the pauses short.
    "reconnect_timeout": 5,
}

REDIS_URL = env.str("REDIS_URL", default="") or f"unix://{Valkey(HOME).socket_path}"

CACHES = {
    "default": {
        "BACKEND": "proppie.caching.SharedCache",
        "LOCATION": REDIS_URL,
        "OPTIONS": {"socket_timeout": 2, "socket_connect_timeout": 2},
    }
}

# The list-based layer drops idle websockets after redis-py's read timeout; pub/sub does not.
CHANNEL_LAYERS = {
    "default": {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [REDIS_URL]},
    }
}

CELERY_BROKER_URL = REDIS_URL.replace("unix://", "redis+socket://")
if REDIS_URL.startswith("rediss://") and "ssl_cert_reqs" not in REDIS_URL:
    # Unlike the cache, Celery would otherwise accept any certificate.
    CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": ssl.CERT_REQUIRED}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_timeout": 10, "socket_connect_timeout": 5}
# A message is acknowledged as its task starts, and a worker takes none that it cannot start. Sweeps
# find a dead worker's work in seconds (proppie/work.py). Redelivery would take an hour, run a
# longer task twice, and repeat for ever a task that kills its worker.
CELERY_WORKER_DISABLE_PREFETCH = True
# It only concerns late acknowledgement, but Celery warns at each lost connection unless it is on.
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_TASK_DEFAULT_QUEUE = Queue.BULK.value
CELERY_TASK_ROUTES = {name: {"queue": queue.value} for name, queue in ROUTES.items()}
CELERY_BEAT_SCHEDULER = "proppie.scheduler:SharedScheduler"
CELERY_TIMEZONE = "Asia/Kolkata"

# A bucket or a folder that every machine reaches. Without one, files stay in the data folder.
SHARED_FILES = env.str("PROPPIE_FILES", default="").strip()
STORAGES = {
    "default": _file_store(SHARED_FILES),
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
_is_folder = SHARED_FILES and "://" not in SHARED_FILES
MEDIA_ROOT = Path(SHARED_FILES).expanduser().resolve() if _is_folder else HOME / "files"
FILE_UPLOAD_PERMISSIONS = 0o600
FILE_UPLOAD_DIRECTORY_PERMISSIONS = 0o700
