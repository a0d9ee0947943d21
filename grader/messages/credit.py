"""How a mark was reached. Summary feedback shows these, so they hold no value of a case or a result."""

CREDIT = {
    "earns": "It earns {share:.0%} of the points, {reason}.",
    "earns_none": "It earns no points, since it does not pass on ordinary inputs.",
    "for.checks": "for the checks that it passes",
    "for.slip": "since a slip in Python is its only fault",
    "for.mistake": "the share that the course gives to this mistake",
    "for.convention": "the share that the course gives to this convention",
    "for.early_stop": "since it comes near the right result but stops early",
    "for.layout": "since it is right under its own convention",
    "right.all": "since its values are right",
    "right.one": "since the {parts} of the values asked for is right",
    "right.several": "since the {parts} of the values asked for are right",
    "apart_from": "{reason} apart from {flaws}",
    "flaw.form": "the form in which they are returned",
    "flaw.rounded": "rounding",
    "flaw.imprecise": "a small inaccuracy",
    "fails_other_checks": "{reason}, less the share of a check that it would fail even so",
}
