"""Synthetic answers, written and labelled by a model that saw only the stubs."""

import math

import numpy as np


def squared_loss__wrong_1(y, prediction):
    """concept: a loss is already averaged over the samples."""
    return np.mean((y - prediction) ** 2)


def squared_loss__wrong_2(y, prediction):
    """concept: the squared loss always carries a half."""
    return 0.5 * (y - prediction) ** 2


def squared_loss__wrong_3(y, prediction):
    """concept: the squared error is the difference of the squares."""
    return np.abs(y**2 - prediction**2)


def squared_loss__right_1(y, prediction):
    return np.array([(f - t) * (f - t) for t, f in zip(y, prediction, strict=True)])


def cross_entropy__wrong_1(targets, probs):
    """concept: every row has one true class, the largest target."""
    labels = np.argmax(targets, axis=1)
    return -np.log(probs[np.arange(len(probs)), labels])


def cross_entropy__wrong_2(targets, probs):
    """concept: the binary formula applies to each class in turn."""
    with np.errstate(divide="ignore", invalid="ignore"):
        yes = np.where(targets > 0, targets * np.log(probs), 0.0)
        no = np.where(targets < 1, (1 - targets) * np.log(1 - probs), 0.0)
    return -np.sum(yes + no, axis=1)


def cross_entropy__wrong_3(targets, probs):
    """concept: the expectation can go inside the log."""
    return -np.log(np.sum(targets * probs, axis=1))


def cross_entropy__right_1(targets, probs):
    rows, cols = np.nonzero(targets)
    terms = -targets[rows, cols] * np.log(probs[rows, cols])
    return np.bincount(rows, weights=terms, minlength=len(targets))


def hinge_loss__wrong_1(y, scores):
    """concept: any correct sign costs nothing, as in the perceptron."""
    return np.maximum(0, -y * scores)


def hinge_loss__wrong_2(y, scores):
    """concept: the margin uses the predicted label, not the score."""
    return np.maximum(0, 1 - y * np.sign(scores))


def hinge_loss__wrong_3(y, scores):
    """concept: the hinge is charged only on misclassified samples."""
    margin = y * scores
    return np.where(margin < 0, 1 - margin, 0.0)


def hinge_loss__right_1(y, scores):
    return 1 - np.minimum(np.where(y > 0, scores, -scores), 1)


def empirical_risk__wrong_1(loss, y, prediction):
    """concept: risk is the total loss."""
    return np.sum(loss(y, prediction))


def empirical_risk__wrong_2(loss, y, prediction):
    """concept: the prediction is the loss's first argument."""
    return np.mean(loss(prediction, y))


def empirical_risk__wrong_3(loss, y, prediction):
    """concept: risk is the mean of the squared losses, as in the MSE."""
    return np.mean(loss(y, prediction) ** 2)


def empirical_risk__right_1(loss, y, prediction):
    values = list(loss(y, prediction))
    return math.fsum(values) / len(values)


def structural_risk__wrong_1(loss, y, prediction, penalty, w, lam):
    """concept: the penalty is weighed against the total loss."""
    return np.sum(loss(y, prediction)) + lam * penalty(w)


def structural_risk__wrong_2(loss, y, prediction, penalty, w, lam):
    """concept: the 1 / n covers the penalty too."""
    return (np.sum(loss(y, prediction)) + lam * penalty(w)) / len(y)


def structural_risk__wrong_3(loss, y, prediction, penalty, w, lam):
    """concept: the penalty is a norm that still has to be squared."""
    return np.mean(loss(y, prediction)) + lam * penalty(w) ** 2


def structural_risk__right_1(loss, y, prediction, penalty, w, lam):
    charge = lam * penalty(w)
    return np.average([value + charge for value in loss(y, prediction)])


def error_rate__wrong_1(y, prediction):
    """concept: the distance between labels counts the mistakes."""
    return np.mean(np.abs(y - prediction))


def error_rate__wrong_2(y, prediction):
    """concept: the error rate is the number of mistakes."""
    return np.sum(y != prediction)


def error_rate__wrong_3(y, prediction):
    """concept: errors are the false positives and false negatives of labels 0 and 1."""
    false_pos = np.sum((prediction == 1) & (y == 0))
    false_neg = np.sum((prediction == 0) & (y == 1))
    return (false_pos + false_neg) / len(y)


def error_rate__right_1(y, prediction):
    return len([i for i, label in enumerate(y) if label != prediction[i]]) / len(y)


def accuracy__wrong_1(y, prediction):
    """concept: accuracy is a percentage."""
    return 100 * np.mean(y == prediction)


def accuracy__wrong_2(y, prediction):
    """concept: accuracy is (TP + TN) / n, whatever the labels."""
    true_pos = np.sum((prediction == 1) & (y == 1))
    true_neg = np.sum((prediction == 0) & (y == 0))
    return (true_pos + true_neg) / len(y)


def accuracy__wrong_3(y, prediction):
    """concept: accuracy is the mean of the classes' own hit rates."""
    return np.mean([np.mean(prediction[y == c] == c) for c in np.unique(y)])


def accuracy__right_1(y, prediction):
    return np.equal(y, prediction).tolist().count(True) / len(y)
