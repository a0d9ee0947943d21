from grader.authoring import alternative, corner_mistake, mistake, reference

POINTS = 3
HINTS = ("Add up the distances.", "Then divide.")


@alternative
def term_by_term(distances, time):
    return sum(reference.mean_speed(distances[at : at + 1], time) for at in range(len(distances)))


@mistake
def mean_distance(distances, time):
    """You averaged the distances. They add up."""
    return distances.mean() / time


@corner_mistake
def no_error(distances, time):
    """With no time there is no speed."""
    return reference.mean_speed(distances, time) if time else 0.0
