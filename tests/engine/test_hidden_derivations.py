"""`pytest tests/hidden --submission PATH`, on derivations."""

import subprocess
import sys

from support import ROOT

from grader.course.folder import Course


def test_a_right_one_passes_a_wrong_one_fails_and_the_rest_are_skipped(tmp_path):
    (tmp_path / "hw.md").write_text(
        "## derive_coin_mle\ndℓ/dθ = H/θ − T/(1 − θ) = 0\nθ̂ = H/n\n"
        "## derive_coin_log_likelihood\nℓ(θ) = H log θ − T log(1 − θ)\n"
        f"{Course().exercise('derive_beta_map').stub}\n",
        encoding="utf-8",
    )
    command = [sys.executable, "-X", "utf8", "-m", "pytest", "-p", "no:hypothesispytest"]
    command += ["tests/hidden/test_derivations.py", "--submission", tmp_path]
    printed = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", timeout=300).stdout
    assert f"1 failed, 1 passed, {len(Course().derivation_units) - 2} skipped" in printed
    assert "test_derivation[derive_coin_log_likelihood]" in printed and "Line 5 is false" in printed
