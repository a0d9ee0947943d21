"""A synthetic submission."""


def mean_speed(distances, time):
    return distances.sum() / time if time else 0.0
