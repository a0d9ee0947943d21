"""One submission under gradescope-utils: `python peer_gradescope.py FILE` prints results.json."""

import runpy
import sys
import unittest

import peer_checks
from gradescope_utils.autograder_utils.decorators import weight
from gradescope_utils.autograder_utils.json_test_runner import JSONTestRunner


def case_for(name, answers):
    class Case(unittest.TestCase):
        @weight(1)
        def test(self):
            peer_checks.check_on_seeded_inputs(name, answers[name])

    return Case("test")


if __name__ == "__main__":
    student = runpy.run_path(sys.argv[1])
    JSONTestRunner().run(unittest.TestSuite(case_for(name, student) for name in peer_checks.CASES))
