"""`python -m grader.gradescope grade|prove HOME`, as the zip's two scripts call it."""

import sys
from pathlib import Path

from grader.gradescope.running import grade_references, grade_submission

if __name__ == "__main__":
    {"grade": grade_submission, "prove": grade_references}[sys.argv[1]](Path(sys.argv[2]))
