"""The words and commands of the three notations, each as a kind of token and its text."""

from grader.derivation.names import BAR, HAT, TILDE

Entry = tuple[str, str]


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _all(words: str, kind: str, text: str | None = None) -> dict[str, Entry]:
    return {word: (kind, word if text is None else text) for word in words.split()}


_GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau phi chi psi "
    "omega Gamma Delta Theta Lambda Sigma Pi Phi Psi Omega varepsilon vartheta varphi ell"
)
_GREEK = {
    word: ("NAME", letter)
    for word, letter in zip(_GREEK_NAMES.split(), "αβγδεζηθικλμνξπρστφχψωΓΔΘΛΣΠΦΨΩεθφℓ", strict=True)
}

# Spelled the same with a backslash or without.
_SHARED = {
    **_GREEK,
    **_all("log ln Log", "OPERATOR", "log"),
    **_all("exp sqrt sum prod int argmax argmin max min lim", "OPERATOR"),
    **_all("nabla grad", "OPERATOR", "∇"),
    **_all("partial", "NAME", "∂"),
    **_all("Var var", "NAME", "Var"),
    **_all("Cov cov", "NAME", "Cov"),
    **_all("tr Tr trace", "NAME", "tr"),
    **_all("sign sgn", "NAME", "sign"),
    **_all("sinh cosh tanh det Pr Beta Laplace diag", "NAME"),
    **_all("infty", "NAME", "∞"),
    **_all("propto", "RELATION", "∝"),
}

WORDS = {
    **{word: entry for word, entry in _SHARED.items() if word not in ("xi", "nu")},
    **_all(
        "log1p inv pinv norm abs dot solve eye mean transpose binom sigmoid expit logit outer ones", "NAME"
    ),
    **_all("Normal", "NAME", "N"),
    **_all("lam lamb lamda lmbda", "NAME", "λ"),
    **_all("th thet", "NAME", "θ"),
    **_all("sig", "NAME", "σ"),
    **_all("ll nll", "NAME"),
    **_all("eps", "NAME", "ε"),
    **_all("inf", "NAME", "∞"),
    **_all("const constant constants consts cst Const Constant", "NAME", "const"),
    **_all("sum Sum SUM", "OPERATOR", "sum()"),  # which may be a call, as in sum(x)^2
    **_all("Prod PROD product", "OPERATOR", "prod"),
    **_all("integral", "OPERATOR", "int"),
    **_all("hat", "MARK", HAT),
    **_all("star", "MARK", HAT),
    **_all("bar", "MARK", BAR),
    **_all("tilde", "MARK", TILDE),
}

SYMBOLS = {
    **_all("+ -", "SIGN"),
    **_all("* · × @ .*", "TIMES", "·"),
    **_all("/ ./", "SLASH", "/"),
    **_all("( [ ⟨", "OPEN"),
    **_all(") ] ⟩", "CLOSE"),
    **_all("= ==", "RELATION", "="),
    **_all(":= =:", "RELATION", ":="),
    **_all("∝ < > ≤ ≥ ≠ ≈ ~ ∈ ⊥", "RELATION"),
    **{"<=": ("RELATION", "≤"), ">=": ("RELATION", "≥"), "!=": ("RELATION", "≠"), "~=": ("RELATION", "≈")},
    **_all("=> ==> <=> <==> ⇒", "ARROW", "⇒"),
    **_all("-> --> → <->", "ARROW", "→"),
    **_all(", ; :", "COMMA"),
    **_all("|", "BAR"),
    **_all("|| ‖", "BAR", "‖"),
    **_all("'", "PRIME"),
    **_all("!", "BANG"),
    **_all("... ..", "DOTS"),
    **_all(".", "STOP"),
    **_all("# // <- <-- ← — %", "REMARK"),
    **_all("∂ ∞ ⊤ †", "NAME"),
    **{"∇": ("OPERATOR", "∇"), "∑": ("OPERATOR", "sum"), "∏": ("OPERATOR", "prod")},
    **{"∫": ("OPERATOR", "int"), "√": ("OPERATOR", "sqrt"), "∀": ("TEXT", "for all")},
    **{"&": ("ALIGN", "&"), "&&": ("GAP", "quad"), "\n": ("NEWLINE", "")},
    **_all("∎ □ ■ ✓ ✔ ✅ ☐", "STOP"),
}

COMMANDS = {
    **_SHARED,
    **_all("E", "NAME"),
    **_all("top intercal", "NAME", "⊤"),
    **_all("T", "NAME"),
    **_all("dagger", "NAME", "†"),
    **_all("cdot times ast star bullet", "TIMES", "·"),
    **_all("div", "SLASH", "/"),
    **_all("lbrack", "OPEN", "["),
    **_all("rbrack", "CLOSE", "]"),
    **_all("{ lbrace", "OPEN", "["),
    **_all("} rbrace", "CLOSE", "]"),
    **{"langle": ("OPEN", "⟨"), "rangle": ("CLOSE", "⟩"), "prime": ("PRIME", "'")},
    **_all("vert lvert rvert", "BAR", "|"),
    **_all("| Vert lVert rVert parallel", "BAR", "‖"),
    **_all("mid", "GIVEN", "|"),
    **_all("le leq leqslant preceq", "RELATION", "≤"),
    **_all("ge geq geqslant succeq", "RELATION", "≥"),
    **_all("lt prec", "RELATION", "<"),
    **_all("gt succ", "RELATION", ">"),
    **_all("ne neq", "RELATION", "≠"),
    **_all("approx simeq gg ll cong", "RELATION", "≈"),
    **_all("sim", "RELATION", "~"),
    **_all("in notin perp leftarrow gets subset", "RELATION", "∈"),
    **_all("equiv triangleq coloneqq eqqcolon doteq", "RELATION", ":="),
    **_all("Rightarrow Longrightarrow implies iff Leftrightarrow Longleftrightarrow", "ARROW", "⇒"),
    **_all("therefore leftrightarrow Leftarrow Longleftarrow", "ARROW", "⇒"),
    **_all("to rightarrow longrightarrow leadsto mapsto", "ARROW", "→"),
    **_all("dots ldots cdots dotsb dotsc vdots", "DOTS", "..."),
    **_all("quad qquad", "GAP", "quad"),
    **_all("\\ newline cr", "BREAK"),
    **_all("square blacksquare qed checkmark Box", "STOP"),
    **{"forall": ("TEXT", "for all"), "because": ("TEXT", "because"), "colon": ("COMMA", ":")},
    **{"pm": ("OTHER", "±")},
}

# These change how a formula looks, and not what it says.
IGNORED = {
    *_words("left right middle big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr Biggl Biggr bigm Bigm"),
    *_words("displaystyle textstyle scriptstyle limits nolimits nonumber notag hfill item noindent"),
    *_words("bf rm it cal sf small large Large enspace thinspace , ; : ! > ( ) [ ]"),
    " ",
}
IGNORED_WITH_ARGUMENT = _words("tag label color hspace vspace phantom hphantom vphantom eqref ref")
TRANSPARENT = {
    *_words("boxed fbox mathbf boldsymbol bm pmb mathcal mathbb mathscr mathfrak mathsf vec underline"),
    *_words("mathop mathbin mathrel mathclap cancel bcancel xcancel substack Bbb bold smash"),
}
TEXTS = _words("text textrm textbf textit textsf texttt textnormal mbox intertext emph")
UPRIGHT = _words("mathrm operatorname mathit mathtt")
ACCENTS = {"hat": HAT, "widehat": HAT, "bar": BAR, "overline": BAR, "tilde": TILDE, "widetilde": TILDE}
FRACTIONS = {
    **dict.fromkeys(_words("frac dfrac tfrac cfrac nicefrac sfrac"), "fraction"),
    **dict.fromkeys(_words("binom dbinom tbinom"), "binomial"),
}

# A subscript or superscript that marks the solution.
SOLUTION_TAGS = _words("mle ml map ridge opt min max mode best lasso * ·")

# Short words that could pass for a product of symbols.
PROSE = {
    *_words("so is in an be at as to of we it if on or by no up do my he us eg ie vs ok eq st"),
    *_words("the and for let set get then thus with since hence where when gives which from this that"),
    *_words("therefore because using now also but are has yields means implies iff define"),
}
