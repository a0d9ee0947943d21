"""What a student is told of a correction for the whole class."""

CORRECTIONS = {
    "corrected.drop": "This was dropped for the whole class",
    "corrected.full": "The whole class was given the points for this",
    "corrected.score": "The whole class was given {score:g} for this",
    "corrected.mistake": "Every answer with this mistake was given {score:g}",
    "corrected.check": "The check “{title}” was dropped for the whole class",
}
