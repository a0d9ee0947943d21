import os
from pathlib import Path

import pytest

os.environ.setdefault("DERIVELAB_CACHE", str(Path(__file__).parents[2] / ".pytest_cache" / "derivelab"))


@pytest.fixture(scope="module", params=["sandbox", "process"])
def isolation(request):
    from grader.isolation.launcher import choose_isolation

    if request.param == "sandbox" and choose_isolation(None) != "sandbox":
        pytest.skip("this machine has no sandbox")
    return request.param
