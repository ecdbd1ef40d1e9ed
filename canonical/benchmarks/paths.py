"""What a user waits for, as calls that can be timed on any generated store.

An app adds its own by listing functions that yield `Path`s in `PATHS`, in its `benchmarks` module.
Each is called once for each store, which is then the one in use.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import timedelta
from random import Random
from typing import Any

from django.contrib.auth import get_user_model
from django.db.models import Count
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from canonical.benchmarks.geography import geography
from canonical.models import Project
from canonical.tools.compare import compare
from canonical.tools.costs import costs
from canonical.tools.score import score
from canonical.tools.search import search
from canonical.tools.simulate import simulate


@dataclass(frozen=True)
class Draw:
    """One project and what goes with it. Busy places and big developers are drawn most often."""

    turn: int
    number: str
    name: str
    developer: str
    developer_key: str
    pincode: str
    place: str
    place_key: str
    district: str
    other_number: str
    # A name that two projects share, and one of those that most do. The second has a longer answer
    # in a larger store.
    shared_name: str
    common_name: str

    @property
    def misspelt(self) -> str:
        return self.name[:2] + self.name[3] + self.name[2] + self.name[4:]


@dataclass(frozen=True)
class Path:
    name: str
    call: Callable[[Draw], object]
    # For its p95 on the large store.
    most_ms: int | None = None


def draws(count: int) -> list[Draw]:
    random, projects = Random("draws"), Project.objects.select_related("entity", "developer")
    numbers = sorted(projects.values_list("rera_number", flat=True))
    names = projects.values_list("entity__name", flat=True).annotate(namesakes=Count("*"))
    common = list(names.order_by("-namesakes", "entity__name")[:count])
    shared = list(names.filter(namesakes=2).order_by("entity__name")[:count]) or common
    places = {pin: each.place for each in geography().markets for pin in each.place.pincodes}
    drawn = (projects.get(entity__key=number) for number in random.choices(numbers, k=count))
    return [
        Draw(
            turn=turn,
            number=project.rera_number,
            name=project.entity.name,
            developer=project.developer.name,
            developer_key=project.developer.key,
            pincode=project.pincode,
            place=places[project.pincode].name,
            place_key=places[project.pincode].key,
            district=project.district,
            other_number=numbers[numbers.index(project.rera_number) - 1],
            shared_name=shared[turn % len(shared)],
            common_name=common[turn % len(common)],
        )
        for turn, project in enumerate(drawn)
        if project.developer
    ]


def page_get(client: Client, url: str, **query: Any) -> None:
    response = client.get(url, query, follow=True)
    if response.status_code != 200:
        raise RuntimeError(f"{url} answered {response.status_code} to {query}")


def staff_client() -> Client:
    staff = {"is_staff": True, "is_superuser": True}
    user, _ = get_user_model().objects.get_or_create(username="benchmark", defaults=staff)
    client = Client()
    client.force_login(user)
    return client


def tools() -> Iterator[Path]:
    def projects(**filters: object) -> object:
        return search({"entity_type": "project", "filters": filters})

    due = {"status": "active", "completion_to": timezone.localdate() + timedelta(days=730)}
    yield Path("search: by number", lambda d: search(_about("project", d.number)))
    yield Path("search: by name", lambda d: projects(name=d.name))
    yield Path("search: a misspelt name", lambda d: projects(name=d.misspelt))
    yield Path("search: a shared name", lambda d: projects(name=d.shared_name))
    yield Path("search: the commonest names", lambda d: projects(name=d.common_name))
    yield Path("search: filters in a locality", lambda d: projects(micromarket=d.place, **due))
    yield Path("search: filters in a district", lambda d: projects(district=d.district, **due))
    yield Path(
        "search: a budget in a district",
        lambda d: projects(district=d.district, bedrooms=2, max_price=9_000_000),
    )
    yield Path(
        "search: a developer",
        lambda d: search({"entity_type": "developer", "filters": {"name": d.developer}}),
    )
    yield Path("search: a locality's prices", lambda d: search(_about("micromarket", d.place)))
    yield Path("search: a city's prices", lambda d: search(_about("micromarket", d.district)))
    yield Path(
        "search: a locality's deeds",
        lambda d: search(_about("transaction", d.place, by="micromarket")),
    )
    yield Path("compare: similar projects", lambda d: compare({"entity_id": d.number}))
    yield Path(
        "compare: side by side", lambda d: compare({"entity_ids": [d.number, d.other_number]})
    )
    yield Path(
        "compare: a quoted price",
        lambda d: compare({"place": d.place, "carpet_area_sqft": 700, "quoted_price": 8e6}),
    )
    yield Path("score: a project", lambda d: score({"entity_id": d.number}))
    yield Path("simulate", lambda d: simulate({"asset_attributes": {"city": d.place}}))
    yield Path("costs", lambda d: costs({"property_value": 8_000_000, "city": d.place}))


def desk() -> Iterator[Path]:
    client = staff_client()

    def listing(model: str, **query: object) -> None:
        page_get(client, reverse(f"admin:{model}_changelist"), **query)

    yield Path("desk: overview", lambda d: page_get(client, reverse("admin:index")))
    yield Path("desk: entities", lambda d: listing("canonical_entity"))
    yield Path("desk: find an entity", lambda d: listing("canonical_entity", q=d.name))
    yield Path("desk: matches", lambda d: listing("canonical_match"))
    yield Path("desk: files", lambda d: listing("canonical_sourcefile"))
    for model in ("document", "resolution", "mention"):
        yield Path(f"desk: {model}s", lambda d, model=model: listing(f"documents_{model}"))  # type: ignore[misc]


def _about(kind: str, name: str, *, by: str = "") -> dict[str, object]:
    return {"entity_type": kind} | ({"filters": {by: name}} if by else {"entity_id": name})


PATHS = (tools, desk)
