"""The learner's main paths, in a real browser."""


def test_a_unit_opens(server, page):
    assert page.goto(server.url("/units/mle")).ok
