import pytest

from tests.databases import scratch


@pytest.fixture(params=["sqlite", "postgres"])
def kind(request):
    return request.param


@pytest.fixture
async def url(kind, tmp_path):
    async with scratch(kind, tmp_path) as url:
        yield url
