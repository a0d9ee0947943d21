import numpy as np

from grader.testing import core, corner, expect


@core("mean_speed")
def test_known_speeds():
    """It gives three known speeds."""
    expect(np.array([1.0, 2.0, 3.0]), 2.0, returns=3.0)
    expect(np.array([4.0, 4.0]), 1.0, returns=8.0)
    expect(np.array([1.0, 9.0]), 5.0, returns=2.0)


@corner("mean_speed")
def test_no_time():
    """It refuses a time of 0."""
    expect(np.ones(2), 0.0, raises=ValueError)
