"""A course's Markdown as HTML, with its formulas typeset."""

import functools
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup, escape
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.anchors import anchors_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from grader.lessons.glossary import Term, gloss_first_uses
from grader.reports.highlight import code_lines
from grader.reports.mathml import as_typed, typeset

_PLAIN_TAG = re.compile(r"(?i)</?(?:details|summary|code|kbd|sub|sup|br|em|strong|b|i) ?/?>|<details open>")
_CHINESE = re.compile("[\u3400-\u9fff][\u3000-\u303f\u3400-\u9fff\uff00-\uffef]*")
_PUNCTUATION = re.compile(r"[.,;:?!)]+|-\w+")
_MATHS = ("math_inline", "math_inline_double", "math_block", "amsmath")
_BRACKETED_MATHS = re.compile(r"\\\((?P<inline>.{1,2000}?)\\\)|\\\[(?P<display>.{1,2000}?)\\\]", re.S)
_DISPLAY = re.compile(r"\$\$.{1,2000}?\$\$|(?<!\\)\\\[.{1,2000}?\\\]", re.S)
_PRODUCT = re.compile(r"(?<=[A-Za-z0-9)\]])\*{1,2}(?=[A-Za-z0-9(])")
_LONGEST_TYPESET_ANSWER = 50_000
_Tokens = Sequence[Token]


@dataclass(frozen=True)
class Surroundings:
    """What a text may refer to."""

    addresses: Mapping[str, str] = field(default_factory=dict)  # of the other pages, by name less `.md`
    inserts: Mapping[str, str] = field(default_factory=dict)  # the HTML that replaces a comment, by its text
    terms: Sequence[Term] = ()


def render_markdown(text: str, surroundings: Surroundings | None = None) -> Markup:
    """Of the text's own HTML only a few plain tags are kept, so it can load nothing and run nothing."""
    surroundings = surroundings or Surroundings()
    tokens = _parser().parse(text)
    gloss_first_uses(tokens, surroundings.terms)
    for token in tokens:
        _resolve_links(token.children or [], surroundings.addresses)
        _attach_punctuation(token.children or [])
    return Markup(_parser().renderer.render(tokens, _parser().options, {"inserts": surroundings.inserts}))


def render_line(text: str) -> Markup:
    """For a title or a choice, which is no paragraph."""
    return Markup(_parser().renderInline(text.strip()))


def render_answer(text: str) -> Markup:
    """A student's Markdown. Its HTML and links stay text, and its line breaks are kept."""
    if len(text) > _LONGEST_TYPESET_ANSWER:
        return _code_block(escape(text))
    # On one line, a display cannot be cut by what looks like a list or a new paragraph.
    joined = _DISPLAY.sub(lambda found: found[0].replace("\n", " "), text)
    return Markup(_answer_parser(with_tables=_tables_are_whole(joined)).render(joined))


def untypeset(text: str) -> list[str]:
    """The formulas that a page would show as they were typed."""
    tokens = [item for token in _parser().parse(text) for item in token.children or [token]]
    formulas = [token.content for token in tokens if token.type in _MATHS or token.info == "math"]
    return [latex.strip() for latex in formulas if typeset(latex) == as_typed(latex)]


def render_code(source: str) -> Markup:
    return _code_block(Markup("\n").join(code_lines(source)))


@functools.cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"typographer": True}).enable(["table", "smartquotes"])
    parser.use(dollarmath_plugin, allow_labels=False, allow_space=False, double_inline=True)
    parser.use(amsmath_plugin).use(anchors_plugin, min_level=2, max_level=4)
    return _with_our_rendering(parser)


@functools.cache
def _answer_parser(with_tables: bool) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("table" if with_tables else [])
    parser.disable(["link", "autolink", "reference", "lheading", "code"])  # students indent for other reasons
    parser.use(dollarmath_plugin, allow_labels=False, allow_digits=False, double_inline=True)  # $5 or $6
    parser.use(amsmath_plugin)
    parser.disable("math_block")  # it searches the rest of the text for each $$ that is never closed
    parser.inline.ruler.before("escape", "typed_maths", _typed_maths)
    return _with_our_rendering(parser)


def _tables_are_whole(text: str) -> bool:
    r"""Markdown drops the cells of a row that has too many, as one with $|x|$ has, and reads \| as |."""
    for block in re.split(r"\n\s*\n", text):
        rows = [line.strip("> \t") for line in block.split("\n") if "|" in line]
        widths = [row.strip("|").count("|") for row in rows]
        ruled = [width for row, width in zip(rows, widths, strict=True) if re.fullmatch(r"[-:|\s]+", row)]
        if ruled and (max(widths) > min(ruled) or "\\|" in block):
            return False
    return True


def _typed_maths(state: StateInline, silent: bool) -> bool:
    """LaTeX's own brackets around a formula, and the stars of a*b*c, which Markdown would swallow."""
    if found := _BRACKETED_MATHS.match(state.src, state.pos, state.posMax):
        kind = "math_inline" if found["inline"] else "math_inline_double"
        content = found["inline"] or found["display"]
    elif found := _PRODUCT.match(state.src, state.pos, state.posMax):
        kind, content = "text", found[0]
    else:
        return False
    if not silent:
        state.push(kind, "", 0).content = content
    state.pos = found.end()
    return True


def _with_our_rendering(parser: MarkdownIt) -> MarkdownIt:
    rules = {
        **dict.fromkeys(_MATHS, _formula),
        **dict.fromkeys(["fence", "code_block"], _fence),
        "html_block": _html_block,
        "html_inline": _html_inline,
        "code_inline": _code_inline,
        "image": _image,
        "text": _text,
        "gloss": _gloss,
        "table_open": lambda *_: '<div class="scroll" tabindex="0"><table>',
        "table_close": lambda *_: "</table></div>\n",
        "th_open": _heading_cell,
        "th_close": _heading_cell,
    }
    for name, rule in rules.items():
        parser.add_render_rule(name, rule)
    return parser


def _resolve_links(tokens: _Tokens, addresses: Mapping[str, str]) -> None:
    """A link to a file that has no page here, as in a handout of one unit, is left as words."""
    is_dead = is_link = False
    for token in tokens:
        if token.type == "link_open":
            is_link = True
            target = urlsplit(str(token.attrs["href"]))
            page = unquote(target.path).removeprefix("./").removesuffix(".md")
            is_local = bool(page) and not (target.scheme or target.netloc)
            token.hidden = is_dead = is_local and page not in addresses
            if is_local and not is_dead:
                token.attrs["href"] = addresses[page] + (f"#{target.fragment}" if target.fragment else "")
        elif token.type == "link_close":
            token.hidden, is_link = is_dead, False
        elif token.type == "code_inline" and not is_link:
            token.meta["address"] = addresses.get(token.content, "")


def _attach_punctuation(tokens: _Tokens) -> None:
    """A browser would start a line with the comma that follows a formula."""
    for token, after in zip(tokens, tokens[1:], strict=False):
        mark = _PUNCTUATION.match(after.content)
        if mark and (token.type, after.type) == ("math_inline", "text"):
            token.meta["punctuation"], after.content = mark[0], after.content[mark.end() :]


def _formula(_: RendererHTML, tokens: _Tokens, index: int, *__: Any) -> str:
    token = tokens[index]
    if token.type == "math_inline":
        after = escape(token.meta.get("punctuation", ""))
        return f'<span class="formula">{typeset(token.content)}{after}</span>'
    parts = "".join(f"<span>{typeset(part, display=True)}</span>" for part in _side_by_side(token.content))
    return f'<span class="display scroll" tabindex="0">{parts}</span>\n'


def _side_by_side(latex: str) -> list[str]:
    """The formulas that wide spaces separate, which a narrow page can then set one below another."""
    parts = latex.split(r"\qquad")
    pairs = (("{", "}"), (r"\left", r"\right"), (r"\begin", r"\end"))
    are_whole = all(part.count(start) == part.count(end) for part in parts for start, end in pairs)
    return parts if are_whole and all(map(str.strip, parts)) else [latex]


def _fence(renderer: RendererHTML, tokens: _Tokens, index: int, *_: Any) -> str:
    token = tokens[index]
    if token.info == "math":
        return _formula(renderer, tokens, index)
    is_python = token.info in ("python", "py", "pycon")
    return render_code(token.content) if is_python else _code_block(escape(token.content.rstrip()))


def _code_inline(_: RendererHTML, tokens: _Tokens, index: int, *__: Any) -> str:
    """A unit's name leads to its lesson."""
    code, address = Markup("<code>{}</code>").format(tokens[index].content), tokens[index].meta.get("address")
    return str(Markup('<a href="{}">{}</a>').format(address, code) if address else code)


def _code_block(code: Markup) -> Markup:
    return Markup('<pre class="scroll" tabindex="0"><code>{}</code></pre>\n').format(code)


def _html_block(_: RendererHTML, tokens: _Tokens, index: int, __: Any, env: dict[str, Any]) -> str:
    content = tokens[index].content.strip()
    if comment := re.fullmatch(r"(?s)<!--((?:(?!-->).)*)-->", content):
        return env["inserts"].get(comment[1].strip(), "") + "\n"
    return f"{render_line(content)}\n"


def _html_inline(_: RendererHTML, tokens: _Tokens, index: int, *__: Any) -> str:
    tag = tokens[index].content
    if tag.startswith("<!--"):
        return ""
    return tag if _PLAIN_TAG.fullmatch(tag) else str(escape(tag))


def _image(_: RendererHTML, tokens: _Tokens, index: int, *__: Any) -> str:
    """Its description stands in for it, since no picture travels with a lesson."""
    return f"<em>{escape(tokens[index].content)}</em>"


def _text(_: RendererHTML, tokens: _Tokens, index: int, *__: Any) -> str:
    """Without its language, Chinese may be drawn with Japanese forms, and read aloud as English."""
    return _CHINESE.sub(r'<span lang="zh-Hans">\g<0></span>', str(escape(tokens[index].content)))


def _gloss(_: RendererHTML, tokens: _Tokens, index: int, *__: Any) -> str:
    return f'<span class="gloss" lang="zh-Hans">{escape(tokens[index].content)}</span>'


def _heading_cell(renderer: RendererHTML, tokens: _Tokens, index: int, options: Any, env: Any) -> str:
    """An empty corner heads nothing, and a screen reader should not announce it."""
    token = tokens[index]
    if not tokens[index + token.nesting].content:
        token.tag = "td"
    return renderer.renderToken(tokens, index, options, env)
