import re
from io import BytesIO
from uuid import uuid4
from zipfile import ZipFile

import pytest
from django.core import mail
from django.test import Client

from compliance.visitors import visitor_ensure

PASSWORD = "a long and odd phrase"


class Browser(Client):
    """A buyer at their own browser."""

    @property
    def owner(self):
        self.get("/privacy/")
        return visitor_ensure(self.session)

    def ask(self, message="Thank you"):
        url = f"/c/{uuid4()}/"
        assert self.post(url, {"message": message, "key": uuid4()}).status_code == 302
        return url

    def sign_up(self, email="asha@example.com"):
        return self.post("/accounts/signup/", {"email": email, "password1": PASSWORD})

    def sign_in(self, email="asha@example.com", password=PASSWORD):
        return self.post("/accounts/login/", {"login": email, "password": password})

    def confirm_password(self):
        return self.post("/accounts/reauthenticate/", {"password": PASSWORD})

    def mailed_link(self):
        return re.search(r"http://testserver(\S+)", mail.outbox[-1].body)[1]

    def export(self):
        with ZipFile(BytesIO(self.post("/privacy/export/").content)) as archive:
            return {name: archive.read(name).decode() for name in archive.namelist()}


@pytest.fixture
def buyer():
    return Browser()


@pytest.fixture
def other():
    return Browser()
