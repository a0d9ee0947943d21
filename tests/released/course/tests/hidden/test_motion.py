import numpy as np
from hypothesis import assume, example, given
from hypothesis import strategies as st

from grader.testing import (
    Canvas,
    Seeded,
    agrees,
    assert_close,
    core,
    corner,
    function,
    in_either_form,
    promise,
    reference,
    require,
    student,
)
from grader.testing.strategies import arrays, magnitudes, reals


@core("mean_speed", cases=8)
@given(distances=arrays(3, 0, 9), time=magnitudes(0.1, 10))
def test_speed(distances, time):
    """It gives the speed."""
    agrees(distances, time)


@corner("mean_speed", cases=2)
@given(time=reals(0, 1))
@example(time=0.0)
def test_no_time(time):
    """It refuses a time of 0."""
    agrees(np.ones(1), time, scale=1.0, rtol=1e-7)


@promise("mean_speed", cases=4)
@given(distances=arrays(2, 0, 9))
def test_twice_the_time(distances):
    """Twice the time is half the speed."""
    assume(distances.sum() > 1)
    got = in_either_form(student, (distances, 2.0), (distances.tolist(), 2.0))
    assert_close(got, reference.mean_speed(distances, 1.0) / 2, "the speed")


@core("euler_step", cases=4)
@given(rate=reals(1, 3), position=reals(1, 5))
def test_step(rate, position):
    """It takes one step."""
    velocity = function("lambda x: rate * x", rate=rate)
    agrees(velocity, position, 0.5)
    require(velocity.calls, "It never asks for the velocity.")


@core("heats", cases=4)
@given(runners=st.integers(2, 9))
def test_heats(runners):
    """Everyone runs once."""
    ((first, second),) = student(runners, Seeded(1), lists=True)
    require(sorted(first + second) == list(range(runners)), "Somebody is missing.")
    rng = np.random.default_rng(1)
    require(type(student(runners, rng, raw=True)[0]) is tuple, "A pair is a tuple.")
    require(rng.random() != np.random.default_rng(1).random(), "The generator is not used.")


@core("plot_path", cases=2)
@given(heights=arrays(3))
def test_path(heights):
    """The line shows the heights."""
    ax = Canvas()
    student(ax, heights)
    assert_close(ax.lines[0].y, heights, "the line")
