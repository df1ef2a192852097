import pytest

from tests.client.flaky import Flaky
from tests.support.api import Api
from tests.support.commands import Programs


@pytest.fixture
def rest(site):
    with Api(site) as client:
        yield client


@pytest.fixture
def flaky(site):
    with Flaky(site) as proxy:
        yield proxy


@pytest.fixture
def programs(tmp_path):
    with Programs(tmp_path) as started:
        yield started
