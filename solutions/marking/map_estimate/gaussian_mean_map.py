import numpy as np

from grader.authoring import alternative, convention, corner_mistake, earns, mistake, reference

POINTS = 3
HINTS = (
    "Add the log prior to the log-likelihood, and keep only the terms with mu in them.",
    "You have a downward parabola in mu: one squared term per sample, and one for the prior. Set its "
    "derivative to zero.",
    "Each sample pulls mu towards itself with a strength of one over its variance, and so does the prior "
    "mean. Collect the terms in mu.",
)


def _blend(estimate: float, weight: float, prior_mean: float, prior_weight: float) -> float:
    return float((weight * estimate + prior_weight * prior_mean) / (weight + prior_weight))


@alternative
def sample_by_sample(x: np.ndarray, noise_var: float, prior_mean: float, prior_var: float) -> float:
    mean, var = prior_mean, prior_var
    for value in x:
        gain = var / (var + noise_var)
        mean, var = mean + gain * (value - mean), (1 - gain) * var
    return mean


@alternative
def by_least_squares(x: np.ndarray, noise_var: float, prior_mean: float, prior_var: float) -> float:
    rows = np.append(np.full(len(x), noise_var**-0.5), prior_var**-0.5)
    return np.linalg.lstsq(rows[:, None], rows * np.append(x, prior_mean))[0][0]


@mistake
def prior_ignored(x: np.ndarray, noise_var: float, prior_mean: float, prior_var: float) -> float:
    """This is the sample mean, the maximum-likelihood estimate. It ignores the prior."""
    return float(x.mean())


@mistake
def data_ignored(x: np.ndarray, noise_var: float, prior_mean: float, prior_var: float) -> float:
    """This is the prior's mean. It ignores the data."""
    return prior_mean


@mistake
def sample_counted_once(x: np.ndarray, noise_var: float, prior_mean: float, prior_var: float) -> float:
    """You weighed the sample mean like a single observation. More data should outweigh the prior."""
    return _blend(x.mean(), 1 / noise_var, prior_mean, 1 / prior_var)


@mistake
def variances_swapped(x: np.ndarray, noise_var: float, prior_mean: float, prior_var: float) -> float:
    """Your two variances have changed places. A larger variance should give its own side less say."""
    return reference.gaussian_mean_map(x, prior_var, prior_mean, noise_var)


@mistake
def weights_swapped(x: np.ndarray, noise_var: float, prior_mean: float, prior_var: float) -> float:
    """The weights of the sample mean and the prior mean have changed places. More data should mean less
    prior."""
    return _blend(x.mean(), 1 / prior_var, prior_mean, len(x) / noise_var)


@mistake
def weighted_by_variances(x: np.ndarray, noise_var: float, prior_mean: float, prior_var: float) -> float:
    """You weighed each side by its own variance, and the sample like one observation. The surer side
    should have more say."""
    return _blend(x.mean(), noise_var, prior_mean, prior_var)


@convention
@earns(0.25)
def variances_squared(x: np.ndarray, noise_var: float, prior_mean: float, prior_var: float) -> float:
    """You squared noise_var and prior_var, as if they were standard deviations. In the task they are
    variances already.
    """
    return reference.gaussian_mean_map(x, noise_var**2, prior_mean, prior_var**2)


@mistake
def noise_var_squared(x: np.ndarray, noise_var: float, prior_mean: float, prior_var: float) -> float:
    """You squared noise_var. It is a variance already."""
    return reference.gaussian_mean_map(x, noise_var**2, prior_mean, prior_var)


@mistake
def prior_var_squared(x: np.ndarray, noise_var: float, prior_mean: float, prior_var: float) -> float:
    """You squared prior_var. It is a variance already."""
    return reference.gaussian_mean_map(x, noise_var, prior_mean, prior_var**2)


@mistake
def weighted_by_deviations(x: np.ndarray, noise_var: float, prior_mean: float, prior_var: float) -> float:
    """Your weights use standard deviations. The exponent of a normal density uses the variance."""
    return reference.gaussian_mean_map(x, noise_var**0.5, prior_mean, prior_var**0.5)


@mistake
def prior_mean_ignored(x: np.ndarray, noise_var: float, prior_mean: float, prior_var: float) -> float:
    """You shrink towards 0. The prior is centred on prior_mean."""
    return reference.gaussian_mean_map(x, noise_var, 0.0, prior_var)


@mistake
def prior_mean_negated(x: np.ndarray, noise_var: float, prior_mean: float, prior_var: float) -> float:
    """You shrink towards minus prior_mean. Check the sign when you differentiate the prior's term."""
    return reference.gaussian_mean_map(x, noise_var, -prior_mean, prior_var)


@mistake
def mean_for_sum(x: np.ndarray, noise_var: float, prior_mean: float, prior_var: float) -> float:
    """Your denominator counts every sample, but your numerator has their mean where their sum belongs."""
    return reference.gaussian_mean_map(x / len(x), noise_var, prior_mean, prior_var)


@mistake
def sum_for_mean(x: np.ndarray, noise_var: float, prior_mean: float, prior_var: float) -> float:
    """Your numerator counts the sample size twice: it has the sum where the mean belongs."""
    return reference.gaussian_mean_map(x * len(x), noise_var, prior_mean, prior_var)


@mistake
def count_missing_below(x: np.ndarray, noise_var: float, prior_mean: float, prior_var: float) -> float:
    """Your numerator adds up every sample, but your denominator counts only one of them."""
    return _blend(x.sum(), 1 / noise_var, prior_mean, 1 / prior_var)


@mistake
def prior_counted_per_sample(x: np.ndarray, noise_var: float, prior_mean: float, prior_var: float) -> float:
    """You gave the factor n to the prior. It is the data whose weight grows with n."""
    return _blend(x.mean(), 1 / noise_var, prior_mean, len(x) / prior_var)


@mistake
def not_normalised(x: np.ndarray, noise_var: float, prior_mean: float, prior_var: float) -> float:
    """You added the precision-weighted terms but never divided by the total precision."""
    return float(x.sum() / noise_var + prior_mean / prior_var)


@mistake
def posterior_variance(x: np.ndarray, noise_var: float, prior_mean: float, prior_var: float) -> float:
    """This is the posterior's variance. MAP is where the posterior peaks."""
    return 1 / (len(x) / noise_var + 1 / prior_var)


@mistake
def equal_blend(x: np.ndarray, noise_var: float, prior_mean: float, prior_var: float) -> float:
    """You averaged the sample mean and the prior mean equally. Their weights depend on how sure each is."""
    return _blend(x.mean(), 1, prior_mean, 1)


@mistake
def prior_as_one_sample(x: np.ndarray, noise_var: float, prior_mean: float, prior_var: float) -> float:
    """You treated the prior mean as one more sample. That is right only when the two variances are equal."""
    return _blend(x.mean(), len(x), prior_mean, 1)


@mistake
def noise_var_ignored(x: np.ndarray, noise_var: float, prior_mean: float, prior_var: float) -> float:
    """Your estimate ignores noise_var. Noisier data should have less say."""
    return reference.gaussian_mean_map(x, 1.0, prior_mean, prior_var)


@mistake
def noise_estimated(x: np.ndarray, noise_var: float, prior_mean: float, prior_var: float) -> float:
    """You estimated the noise from the sample. Its variance is given, as noise_var."""
    return _blend(x.mean(), len(x) * prior_var, prior_mean, x.var())


@mistake
def one_sample_short(x: np.ndarray, noise_var: float, prior_mean: float, prior_var: float) -> float:
    """You weighed the sample mean as if there were one sample fewer. Every sample counts here."""
    return _blend(x.mean(), (len(x) - 1) / noise_var, prior_mean, 1 / prior_var)


@mistake
def prior_twice_as_strong(x: np.ndarray, noise_var: float, prior_mean: float, prior_var: float) -> float:
    """Your prior pulls twice as hard as it should. Both normal exponents have a factor of one half."""
    return reference.gaussian_mean_map(x, noise_var, prior_mean, prior_var / 2)


@mistake
def data_twice_as_strong(x: np.ndarray, noise_var: float, prior_mean: float, prior_var: float) -> float:
    """Your data pull twice as hard as they should. Both normal exponents have a factor of one half."""
    return reference.gaussian_mean_map(x, noise_var / 2, prior_mean, prior_var)


@corner_mistake
def variances_padded(x: np.ndarray, noise_var: float, prior_mean: float, prior_var: float) -> float:
    """You add a small constant to the variances, which changes the answer when they are tiny. They are
    never 0."""
    return reference.gaussian_mean_map(x, noise_var + 1e-12, prior_mean, prior_var + 1e-12)


@corner_mistake
def changes_x(x: np.ndarray, noise_var: float, prior_mean: float, prior_var: float) -> float:
    """Your estimate is right, but you changed the caller's x. An operator such as -= works in place."""
    x -= prior_mean
    return prior_mean + reference.gaussian_mean_map(x, noise_var, 0.0, prior_var)
