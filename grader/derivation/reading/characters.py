"""Unicode mathematics, respelled so that one scanner reads it with LaTeX and plain text."""

import functools
import itertools
import unicodedata

from grader.derivation.names import BAR, HAT, ONES, TILDE

_RESPELLED = {
    **dict.fromkeys("−–‐‑﹣", "-"),
    **dict.fromkeys("⋅∙•・", "·"),
    **dict.fromkeys("∗⋆★", "*"),
    **dict.fromkeys("∥ǁ", "‖"),
    **dict.fromkeys("∣│丨", "|"),
    **dict.fromkeys("÷∕⁄", "/"),
    **dict.fromkeys("′’‘´", "'"),
    **dict.fromkeys("⟹⇨➔➜", "⇒"),
    **dict.fromkeys("⟺⇔↔⟷∴", "⇒"),
    **dict.fromkeys("≔≜≝≡", ":="),
    **dict.fromkeys("⩽≦⪯≼", "≤"),
    **dict.fromkeys("⩾≧⪰≽", "≥"),
    **dict.fromkeys("⋯…", "..."),
    **dict.fromkeys("𝟏𝟙𝟭", ONES),
    **{"▒": " ", "〖": "{", "〗": "}", "┬": "_"},  # as Word writes its equations in a line
    **dict.fromkeys("\u200b\u200c\u200d\u2060\u2061\u2062\ufeff\ufe0f\u20d7", ""),
    **{"ˆ": HAT, "¯": BAR, "‾": BAR, "\u0305": BAR, "˜": TILDE, "″": "''", "⟶": "→", "∼": "~", "≃": "≈"},
    **{"≻": ">", "≺": "<", "。": ". ", "、": ",", "【": "[", "】": "]", "〈": "⟨", "〉": "⟩", "▽": "∇"},
    **{"ℓ": "ℓ", "≠": "≠", "∉": "∈", "ᵅ": "α", "ᐟ": "/", "˙": "·", "∆": "Δ", "ɛ": "ε", "∵": "—"},
    "》": ">",
}


@functools.cache
def _respelled(character: str) -> tuple[str, str]:
    """The script that it is in (`^`, `_` or neither), and its plain spelling."""
    kind = unicodedata.decomposition(character).partition(" ")[0]
    script = "^" if kind == "<super>" or character == "ᐟ" else "_" if kind == "<sub>" else ""
    if character in _RESPELLED:
        return script, _RESPELLED[character]
    if kind == "<circle>":  # ② numbers an equation
        return "", " "
    plain = "".join(_RESPELLED.get(part, part) for part in unicodedata.normalize("NFKD", character))
    return script, "\\frac{{{}}}{{{}}}".format(*plain.split("/")) if kind == "<fraction>" else plain


def respelled(text: str, start: int) -> tuple[str, list[int] | range]:
    """The text, and for each of its characters and its end, the offset that it came from."""
    if text.isascii():
        return text, range(start, start + len(text) + 1)
    pieces, offsets = [], []
    for script, run in itertools.groupby(enumerate(text, start), lambda item: _respelled(item[1])[0]):
        spelled = [(offset, _respelled(character)[1]) for offset, character in run]
        if script:
            spelled = [(spelled[0][0], script + "{"), *spelled, (spelled[-1][0], "}")]
        for offset, piece in spelled:
            pieces.append(piece)
            offsets += [offset] * len(piece)
    return "".join(pieces), [*offsets, start + len(text)]
