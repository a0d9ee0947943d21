import pytest

from grader.isolation.launcher import Launcher, choose_isolation


@pytest.fixture(scope="module", params=["sandbox", "process"])
def isolation(request):
    if request.param == "sandbox" and choose_isolation(None) != "sandbox":
        pytest.skip("this machine has no sandbox")
    return request.param


class SharedLauncher(Launcher):
    def close(self):
        pass


@pytest.fixture(scope="session", autouse=True)
def shared_launchers():
    """Starting a launcher takes longer than most tests do, so graders share one for each level."""
    launchers = {}

    def shared(isolation=None):
        level = choose_isolation(isolation)
        if level not in launchers:
            launchers[level] = SharedLauncher(level)
        return launchers[level]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("grader.grading.grader.Launcher", shared)
        yield
    for launcher in launchers.values():
        Launcher.close(launcher)


@pytest.fixture(scope="session", autouse=True)
def one_core():
    """Other tests fill the cores, so jobs would only add their start-up. A test of jobs asks for them."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("grader.jobs.usable_cores", lambda: 1)
        yield


@pytest.fixture
def own_launcher(monkeypatch):
    monkeypatch.setattr("grader.grading.grader.Launcher", Launcher)


@pytest.fixture(scope="session")
def graded_once(tmp_path_factory, shared_launchers, one_core):
    from marked_class import MarkedClass

    return MarkedClass(tmp_path_factory.mktemp("marked")).make()


@pytest.fixture
def marked(graded_once, tmp_path):
    """The test's own copy of a graded class that has answers to mark by hand."""
    return graded_once.copy_to(tmp_path / "my 作业")
