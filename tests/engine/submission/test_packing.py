"""`pack` says what it leaves out, and what may fail under the grader's NumPy."""

import zipfile

from homework import beta_map_doing
from support import run_cli


def test_pack_names_what_it_leaves_out_and_warns_of_old_numpy(tmp_path):
    assert run_cli("release", "--exercise", "beta_map", "--out", tmp_path / "h").returncode == 0
    home = tmp_path / "h"
    answer = "import numpy as np\n" + beta_map_doing("heads < 0 and np.trapz([1])")
    (home / "exercises/map_estimate.py").write_text(answer)
    for name in ("exercises/proofs.pdf", "exercises/report.md", "scan.pdf"):
        (home / name).write_bytes(b"%PDF-1.4")
    said = " ".join(run_cli("pack", cwd=home).stdout.split())
    assert zipfile.ZipFile(home / "submission.zip").namelist() == ["map_estimate.py"]
    assert "Not packed: exercises/proofs.pdf, exercises/report.md, scan.pdf." in said
    assert "map_estimate.py line 3 uses numpy.trapz" in said
