import numpy as np

from grader.authoring import alternative, corner_mistake, earns, mistake

Array = np.ndarray

POINTS = 2
HINTS = (
    "Expand the loss to second order around its minimum. Which term is zero there?",
    "Write the quadratic term as a double sum over pairs of coordinates, and average it term by term.",
    "Different coordinates of the jitter are independent with mean zero, so only the pairs of a coordinate "
    "with itself are left. Keep Taylor's constant.",
)


@alternative
def by_eigenvalues(hessian: Array, std: float) -> float:
    return sum(curvature * std * std / 2 for curvature in np.linalg.eigvalsh(hessian))


@alternative
def by_the_covariance(hessian: Array, std: float) -> float:
    return 0.5 * np.sum(hessian * (std**2 * np.eye(len(hessian))))


@mistake
def no_half(hessian: Array, std: float) -> float:
    """Your rise is twice too large. The second-order term of a Taylor expansion carries a constant."""
    return std**2 * np.trace(hessian)


@mistake
def halved_twice(hessian: Array, std: float) -> float:
    """Your rise is half of the right one. Taylor's constant enters only once."""
    return std**2 * np.trace(hessian) / 4


@mistake
def deviation_not_squared(hessian: Array, std: float) -> float:
    """Your rise grows in proportion to `std`. It is a standard deviation, and a quadratic loss feels the
    variance.
    """
    return std * np.trace(hessian) / 2


@mistake
def deviation_and_no_half(hessian: Array, std: float) -> float:
    """You use `std` where the variance belongs, and Taylor's constant is missing too."""
    return std * np.trace(hessian)


@mistake
def variance_squared(hessian: Array, std: float) -> float:
    """Your rise grows with the fourth power of `std`. The jitter's variance enters only once."""
    return std**4 * np.trace(hessian) / 2


@mistake
def no_jitter_size(hessian: Array, std: float) -> float:
    """Your result does not depend on `std`. A larger jitter climbs further."""
    return np.trace(hessian) / 2


@mistake
def all_entries(hessian: Array, std: float) -> float:
    """You add up all the Hessian's entries, as if every weight got the same jitter. Independent jitters
    cancel the cross terms on average.
    """
    return std**2 * hessian.sum() / 2


@mistake
def sharpest_direction(hessian: Array, std: float) -> float:
    """You use only the largest curvature. The jitter goes in every direction."""
    return std**2 * np.linalg.eigvalsh(hessian)[-1] / 2


@mistake
def mean_curvature(hessian: Array, std: float) -> float:
    """You average the curvatures. Every coordinate gets a jitter of the full size, so their costs add up."""
    return std**2 * np.trace(hessian) / 2 / len(hessian)


@mistake
def dimension_counted_twice(hessian: Array, std: float) -> float:
    """You multiply by the number of weights, after already adding up over them."""
    return std**2 * np.trace(hessian) / 2 * len(hessian)


@mistake
def determinant(hessian: Array, std: float) -> float:
    """You multiply the curvatures together, which is the determinant. The costs of the directions add up."""
    return std**2 * np.linalg.det(hessian) / 2


@mistake
def frobenius_norm(hessian: Array, std: float) -> float:
    """You use the Hessian's Frobenius norm. The expected rise is linear in the Hessian's entries."""
    return std**2 * float(np.linalg.norm(hessian)) / 2


@mistake
def curvatures_squared(hessian: Array, std: float) -> float:
    """You square the curvatures. It is the jitter that enters twice, not the Hessian."""
    return std**2 * np.sum(hessian**2) / 2


@mistake
def inverse_hessian(hessian: Array, std: float) -> float:
    """You use the inverse of the Hessian, so a sharper minimum costs less. It should cost more."""
    return std**2 * np.trace(np.linalg.inv(hessian)) / 2


@mistake
@earns(0.5)
def per_coordinate(hessian: Array, std: float) -> Array:
    """You return each coordinate's cost. Their total is wanted."""
    return std**2 * np.diag(hessian) / 2


@mistake
def whole_matrix(hessian: Array, std: float) -> Array:
    """You return a scaled Hessian. The expected rise is one number."""
    return std**2 * hessian / 2


@corner_mistake
def needs_positive_definite(hessian: Array, std: float) -> float:
    """Your method needs curvature in every direction. A flat direction is allowed, and costs nothing."""
    return std**2 * np.sum(np.linalg.cholesky(hessian) ** 2) / 2


@corner_mistake
def tiny_curvatures_dropped(hessian: Array, std: float) -> float:
    """You discard curvatures below a fixed size. They are real, and they count in full."""
    curvatures = np.linalg.eigvalsh(hessian)
    return std**2 * curvatures[curvatures > 1e-10].sum() / 2


@corner_mistake
def changes_the_hessian(hessian: Array, std: float) -> float:
    """You scale the Hessian in place, which changes the caller's matrix."""
    hessian *= std**2 / 2
    return np.trace(hessian)
