"""`python -m grader`."""

import os
import sys

# Python puts the current folder first on its path, where a student's numpy.py or random.py may lie.
sys.path[:] = [entry for entry in sys.path if entry not in ("", os.getcwd())]  # noqa: PTH109

from grader.cli import main  # noqa: E402

if __name__ == "__main__":
    sys.exit(main())
