"""A synthetic submission."""


def mean_speed(distances, time):
    return distances.mean() / time
