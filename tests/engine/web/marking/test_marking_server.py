"""What `grader mark` serves, to whom, and on which folders."""

import hashlib
import json
import re
import shutil
import sys

from marked_class import picture
from serving import Server, ask
from support import ROOT, run_cli


def entries(server, name):
    return json.loads(ask(server, "GET", f"/lists/{name}/marks").text)["entries"]


def browse(server, address):
    return ask(server, "GET", address, token=False, Cookie=f"derivelab-{server.port}={server.token}").text


def answer_to(server, name, entry):
    return browse(server, f"/lists/{name}/{entry['key']}/answer?answer={entry['answer']}")


def test_only_its_own_pages_are_answered_and_no_students_file_is_a_page(server):
    answers = " ".join(answer_to(server, "sketch", entry) for entry in entries(server, "sketch"))
    files = set(re.findall(r'"(/lists/[^"#]+)', answers))
    served = {}
    for path in files:
        headers = ask(server, "GET", path).headers
        assert headers["X-Content-Type-Options"] == "nosniff"
        policy = headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'none'")
        served[headers["Content-Type"]] = headers["Content-Disposition"].split(";")[0], "sandbox" in policy
    assert served == {
        "application/pdf": ("inline", False),
        "image/png": ("inline", True),
        "application/octet-stream": ("attachment", True),
    }
    assert ask(server, "GET", min(files).rpartition("/")[0] + "/class.json").status == 400
    for method, path in [("GET", "/"), ("GET", min(files)), ("PUT", "/marks"), ("POST", "/reports")]:
        assert ask(server, method, path, [], token=False).status == 403
        assert ask(server, method, path, [], Origin="null").status == 403
    assert ask(server, "PUT", "/marks", [{"list": 1}]).status == 400


def test_a_folder_from_the_first_release_is_marked_and_keeps_its_other_scores(tmp_path):
    folder = shutil.copytree(ROOT / "tests/released/class", tmp_path / "class")

    def totals():
        lines = (folder / "gradebook.csv").read_text("utf-8-sig").splitlines()[1:]
        return [line.split(",")[2] for line in lines]

    before = totals()
    with Server(tmp_path, arguments=("mark", "class")) as server:
        name = re.search(r'href="/lists/([^"]+)"', ask(server, "GET", "/").text)[1]
        entry = entries(server, name)[0]
        assert "The grader gave" in answer_to(server, name, entry)
        mark = {"score": str(entry["automatic"]), "comment": "Looked at."}
        draft = {"list": name, "entry": entry["key"], "seen": entry["version"], "answer": entry["answer"]}
        assert json.loads(ask(server, "PUT", "/marks", [draft | {"mark": mark}]).text)[0]["status"] == "saved"
    assert server.process.returncode == 0 and totals() == before
    assert "Looked at." in (folder / "marks.csv").read_text()


def test_a_sheet_that_is_broken_from_the_start_is_explained_and_kept(marked):
    broken = "student,question,score,comment\n2027001,why_shrunk,1,\n"
    marked.sheet.write_text(broken)
    with Server(marked.root, arguments=("mark", "out")) as server:
        assert "Did you mean why_shrink?" in ask(server, "GET", "/").text
    assert server.process.returncode == 2 and marked.sheet.read_text() == broken


def test_a_folder_that_holds_no_class_is_a_wrong_call(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "nicegui", None)  # which this command does not need
    done = run_cli("mark", tmp_path / "none")
    assert done.returncode == 2 and "holds no graded class" in done.stderr and not any(tmp_path.iterdir())


def test_without_the_extra_the_command_that_installs_it_is_printed(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "starlette", None)
    done = run_cli("mark", tmp_path)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1) and "derivelab[web]" in done.stderr


def test_a_derivation_on_paper_is_listed_with_its_files_and_a_new_file_flags_its_mark(marked):
    photo, name = picture("png"), "derive_coin_mle"
    marked.write("in/2027002/hw.md", f"## {name}\n\n![](work.png)\n")
    marked.write("in/2027002/work.png", photo + b"B")
    marked.write("in/2027003/scan.png", photo + b"C")  # beside typed steps, so it is not taken for them
    marked.write("in/2027004/homework.png", photo + b"D")
    marked.write(f"in/2027006/{name}-studentf.png", photo + b"F")
    marked.write("out/marks.csv", f"student,question,score,comment\n2027006,{name},2,\n")
    marked.grade()
    assert "gave nothing for" in marked.gradebook("attention")["2027002"]
    assert "gave nothing for" not in marked.gradebook("attention")["2027006"]
    with Server(marked.root, arguments=("mark", "out")) as server:
        shown = {}
        for entry in json.loads(browse(server, f"/lists/{name}/marks?names=shown"))["entries"]:
            answer = answer_to(server, name, entry)
            shown[entry["label"].split()[0]] = re.findall(r'src="[^"]+/files/(\w+)', answer)
            assert "studentf" not in answer
    owners = {"2027002": b"B", "Team": b"D", "2027006": b"F"}
    assert shown == {who: [hashlib.sha256(photo + end).hexdigest()] for who, end in owners.items()}
    marked.write(f"in/2027006/{name}-studentf.png", photo + b"another")
    marked.grade()
    assert marked.gradebook(name)["2027006"] == "2" and "changed" in marked.gradebook("attention")["2027006"]
