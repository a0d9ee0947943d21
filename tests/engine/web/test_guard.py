"""Whom the server answers, and what it will not serve."""

import json
import sys

import psutil
import pytest
from serving import ask
from support import run_cli

ADDRESSES = [
    ("GET", "/"),
    ("GET", "/units/mle"),
    ("GET", "/units/mle/files"),
    ("GET", "/static/unit.js"),
    ("GET", "/codemirror/index.js"),
    ("GET", "/figures/coin_likelihood"),
    ("POST", "/exercises/bernoulli_mle/check"),
    ("POST", "/exercises/bernoulli_mle/solution"),
]


def test_it_listens_on_the_loopback_address_only(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert [item.laddr for item in sockets if item.status == "LISTEN"] == [("127.0.0.1", server.port)]


@pytest.mark.parametrize(("method", "path"), ADDRESSES)
def test_every_request_needs_the_token(server, method, path):
    cookie = f"derivelab-{server.port}={server.token}"
    assert ask(server, method, path, token=False, Cookie=cookie).status == 200
    assert ask(server, method, path, token=False).status == 403
    assert ask(server, method, f"{path}?token={server.token[:-1]}%C3%A9", token=False).status == 403
    assert ask(server, method, path, token=False, Cookie=f"derivelab-{server.port}=").status == 403


def test_no_socket_opens(server):
    upgrade = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec_WebSocket_Version": "13"}
    assert ask(server, "GET", "/", token=False, Sec_WebSocket_Key="a" * 22 + "==", **upgrade).status == 403


def test_the_cookie_serves_only_the_servers_own_pages(server):
    cookie, _, flags = ask(server, "GET", "/").headers["Set-Cookie"].partition(";")
    assert "HttpOnly" in flags and "SameSite=Strict" in flags
    for site, status in (("same-origin", 200), ("same-site", 403), ("cross-site", 403)):
        assert ask(server, "GET", "/stamp", token=False, Cookie=cookie, Sec_Fetch_Site=site).status == status


def test_another_host_or_origin_is_refused_even_with_the_token(server):
    own = f"127.0.0.1:{server.port}"
    assert ask(server, "POST", "/progress", Origin=f"http://{own}").status == 200
    for host in (f"other.invalid:{server.port}", f"{own}.other.invalid", "127.0.0.1:1"):
        assert ask(server, "GET", "/", Host=host).status == 403
    for origin in ("http://other.invalid", "http://127.0.0.1:1", "null"):
        assert ask(server, "POST", "/progress", Origin=origin).status == 403


def test_nothing_outside_the_workspace_is_served_or_written(server):
    outside = server.root.parent / "outside.py"
    outside.write_text("def beta_map(heads, tails, a, b):\n    return 'private'\n")
    for path in (
        "/static/../app.py",
        "/static/%2e%2e/app.py",
        "/codemirror/../codemirror.py",
        f"/static/{outside}",
    ):
        assert ask(server, "GET", path).status == 404
    link = server.root / "exercises/map_estimate.py"
    link.write_bytes(outside.read_bytes())
    document = json.loads(ask(server, "GET", "/units/map_estimate/files").text)[0]
    document["pieces"] = [{"text": "overwritten"}]
    link.unlink()
    link.symlink_to(outside)
    assert "private" not in ask(server, "GET", "/units/map_estimate/files").text
    for path in (link.name, "../../outside.py", str(outside)):
        assert ask(server, "PUT", "/files", document | {"path": path}).status == 409
    assert "private" in outside.read_text()


def test_a_wrong_request_is_refused_in_words(server):
    assert ask(server, "PUT", "/files", {"path": 1}).status == 400
    unknown = ask(server, "POST", "/exercises/bernoulli_ml/check")
    assert unknown.status == 400 and "Did you mean bernoulli_mle?" in unknown.text


def test_a_port_that_is_taken_is_a_wrong_call(server):
    done = run_cli("study", "--no-browser", "--port", server.port, cwd=server.root)
    assert done.returncode == 2 and f"Port {server.port}" in done.stderr


def test_without_the_extra_the_command_that_installs_it_is_printed(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "nicegui", None)
    done = run_cli("study", tmp_path / "new")
    assert (done.returncode, done.stderr.count("\n"), list(tmp_path.iterdir())) == (2, 1, [])
    assert " -m pip install " in done.stderr and "derivelab[web]" in done.stderr
