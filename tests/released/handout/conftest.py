"""Lets `pytest` run the public tests on the answers in exercises/."""

pytest_plugins = ["grader.pytest_plugin"]
