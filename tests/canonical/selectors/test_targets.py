import pytest

from canonical.models import Project
from canonical.selectors.targets import area_around, project_area
from tests.canonical.register import HEADER, ONE, ROWS, as_csv, load

pytestmark = pytest.mark.django_db


def project_in(pincode):
    load(as_csv([HEADER, [*ROWS[0][:4], pincode, *ROWS[0][5:]]]))
    return Project.objects.get()


@pytest.mark.parametrize("pincode", ["411057", "411038"])
def test_prices_and_scores_name_the_same_area(pincode):
    project = project_in(pincode)
    assert area_around(ONE).subject == project_area(project).subject


def test_a_pincode_beyond_the_gazetteer_takes_its_districts_prices():
    assert project_area(project_in("412999")).subject.key == "pincode:412999"
    assert area_around(ONE).subject.key == "district:pune"


def test_an_unknown_project_has_no_area():
    assert area_around(ONE) is None
