"""The API and the dashboard, to be timed on a generated store."""

from collections.abc import Iterator
from functools import partial

from django.test import Client
from django.urls import reverse

from analytix.services.keys import key_create
from analytix.services.organisations import organisation_create
from analytix.tasks.register import register_catch_up
from analytix.widgets.query import WidgetType
from canonical.benchmarks.paths import Draw, Path, page_get, staff_client


def api() -> Iterator[Path]:
    register_catch_up()
    client = _keyed_client()

    def get(name: str, *args: str, **query: object) -> None:
        page_get(client, reverse(f"api:{name}", args=args), **query)

    def widget(kind: WidgetType, draw: Draw) -> None:
        is_of_one = kind == WidgetType.COMPARABLES
        get("widget", kind, **({"project": draw.number} if is_of_one else {"city": draw.district}))

    yield Path("api: projects", lambda d: get("projects"))
    yield Path("api: a locality's projects", lambda d: get("projects", micromarket=d.place))
    yield Path("api: a project", lambda d: get("project", d.number))
    yield Path("api: developers", lambda d: get("developers"))
    yield Path("api: a developer", lambda d: get("developer", d.developer_key))
    yield Path("api: micromarkets", lambda d: get("micromarkets"))
    yield Path("api: a micromarket", lambda d: get("micromarket", d.place_key))
    yield Path("api: deeds", lambda d: get("transactions"))
    yield Path("api: a locality's deeds", lambda d: get("transactions", micromarket=d.place))
    yield Path("api: GRs", lambda d: get("grs"))
    for kind in WidgetType:
        yield Path(f"api: {kind}", partial(widget, kind))


def pages() -> Iterator[Path]:
    client, url = staff_client(), reverse("analytix:dashboard")
    yield Path("page: the dashboard of a city", lambda d: page_get(client, url, place=d.district))


def _keyed_client() -> Client:
    organisation = organisation_create(name="Benchmark", owner=None)
    organisation.calls_a_minute = organisation.calls_a_month = 1_000_000
    organisation.save()
    _key, secret = key_create(organisation=organisation, name="Benchmark", holder=None)
    return Client(headers={"Authorization": f"Bearer {secret}"})


PATHS = (api, pages)
