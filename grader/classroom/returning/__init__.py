"""Giving marks back: grade sheets for an LMS, plain sheets, and the zip of feedback."""
