"""Scalar steps from the course's derivations, and how each checker is timed on them.

Each is written so that SymPy reads it as meant: `H(1 - \\theta)` would be a call there.
"""

import json
import time

# By derivation: a left side, a true right side, and a false one.
_STEPS = {
    "derive_coin_mle": [
        (
            r"\frac{d}{d\theta} (H \ln(\theta) + T \ln(1-\theta))",
            r"\frac{H}{\theta} - \frac{T}{1-\theta}",
            r"\frac{H}{\theta} + \frac{T}{1-\theta}",
        ),
        (
            r"\frac{H}{\theta} - \frac{T}{1-\theta}",
            r"\frac{H - (H+T) \theta}{\theta \cdot (1-\theta)}",
            r"\frac{H - T \theta}{\theta \cdot (1-\theta)}",
        ),
        (r"H \cdot (1-\theta) - T \theta", r"H - (H+T) \theta", r"H - (H-T) \theta"),
        (
            r"\frac{d}{d\theta} (\theta^H (1-\theta)^T)",
            r"H \theta^{H-1} (1-\theta)^T - T \theta^H (1-\theta)^{T-1}",
            r"H \theta^{H-1} (1-\theta)^T + T \theta^H (1-\theta)^{T-1}",
        ),
        (
            r"\ln(\theta^H (1-\theta)^T)",
            r"H \ln(\theta) + T \ln(1-\theta)",
            r"H \ln(\theta) - T \ln(1-\theta)",
        ),
    ],
    "derive_beta_map": [
        (
            r"\theta^H (1-\theta)^T \theta^{a-1} (1-\theta)^{b-1}",
            r"\theta^{H+a-1} (1-\theta)^{T+b-1}",
            r"\theta^{H+a} (1-\theta)^{T+b}",
        ),
        (
            r"\frac{H+a-1}{H+T+a+b-2} - \frac{H}{H+T}",
            r"\frac{T \cdot (a-1) - H \cdot (b-1)}{(H+T) (H+T+a+b-2)}",
            r"\frac{T \cdot (a-1) + H \cdot (b-1)}{(H+T) (H+T+a+b-2)}",
        ),
    ],
    "derive_normal_map": [
        (
            r"\frac{\frac{n \mu}{\sigma^2} + \frac{\mu_0}{\tau^2}}{\frac{n}{\sigma^2} + \frac{1}{\tau^2}}",
            r"\frac{n \tau^2 \mu + \sigma^2 \mu_0}{n \tau^2 + \sigma^2}",
            r"\frac{n \sigma^2 \mu + \tau^2 \mu_0}{n \sigma^2 + \tau^2}",
        ),
        (
            r"\frac{d}{d\mu} (-\frac{(\mu - \mu_0)^2}{2 \tau^2})",
            r"\frac{\mu_0 - \mu}{\tau^2}",
            r"\frac{\mu - \mu_0}{\tau^2}",
        ),
    ],
    "derive_logistic_gradient": [
        (
            r"\frac{d}{dz} (\frac{1}{1 + \exp(-z)})",
            r"\frac{\exp(-z)}{(1 + \exp(-z))^2}",
            r"-\frac{\exp(-z)}{(1 + \exp(-z))^2}",
        ),
        (r"(-\frac{y}{p} + \frac{1-y}{1-p}) \cdot p \cdot (1-p)", "p - y", "y - p"),
    ],
    "derive_soft_threshold": [
        (
            r"\frac{1}{2} (u-z)^2 + t u",
            r"\frac{1}{2} (u - (z-t))^2 + t z - \frac{1}{2} t^2",
            r"\frac{1}{2} (u - (z-t))^2 + t z + \frac{1}{2} t^2",
        ),
    ],
    "derive_sample_variance_bias": [
        (
            r"\sigma^2 + \mu^2 - (\frac{\sigma^2}{n} + \mu^2)",
            r"\frac{n-1}{n} \sigma^2",
            r"\frac{n+1}{n} \sigma^2",
        ),
    ],
}
STEPS = [
    (name, left, right, is_true)
    for name, steps in _STEPS.items()
    for left, true, false in steps
    for right, is_true in ((true, True), (false, False))
]
FIRST_USE = ("derive_coin_mle", r"\frac{H^2}{H \theta}", r"\frac{H}{\theta}")
PASSES = 2


def report(judge):
    """Prints, for each pass and step, the CPU seconds and whether the verdict is right.

    A step that is not timed comes first, since a class pays only once for imports and building a parser.
    """
    judge(*FIRST_USE)
    passes = [[] for _ in range(PASSES)]
    for timings in passes:
        for name, left, right, is_true in STEPS:
            begun = time.process_time()
            verdict = judge(name, left, right)
            timings.append((time.process_time() - begun, verdict is is_true))
    print(json.dumps(passes))
