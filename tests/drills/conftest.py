import pytest

from tests.drills.cluster import cluster_running


@pytest.fixture(scope="module")
def cluster(request, tmp_path_factory):
    """Two web processes and two workers, on demo data. A module's `CLUSTER` changes that."""
    options = getattr(request.module, "CLUSTER", {})
    with cluster_running(tmp_path_factory.mktemp("cluster"), **options) as running:
        yield running
