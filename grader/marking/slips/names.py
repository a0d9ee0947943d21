"""Names that Python does not know: not imported, misspelt, from another language, or only on paper."""

import ast
import builtins
import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from grader.marking.repair.code import Edit
from grader.marking.repair.traced import Changes, TracedCode, last_name
from grader.marking.slips import vocabulary
from grader.marking.slips.slip import doubtful, slip

_OTHER_SIZES = ("n", "m", "d", "p", "k")


def _undefined(code: TracedCode) -> Iterator[Edit]:
    node = code.failing.func if isinstance(code.failing, ast.Call) else code.failing
    if not (isinstance(node, ast.Name) and code.raised("NameError", "UnboundLocalError")):
        return
    word, parent, variables = node.id, code.parent[node], code.variables(node)
    is_called = isinstance(parent, ast.Call) and parent.func is node
    uses = [
        item for item in code.beside(node, ast.Name) if item.id == word and isinstance(item.ctx, ast.Load)
    ]

    def everywhere(text: str) -> Changes:
        return sum((code.put(item, text) for item in uses), ())

    if word in variables:
        if is_called:
            yield from shadowed(code, node)
        return
    if word in vocabulary.IMPORTS and isinstance(parent, ast.Attribute):
        yield replace(slip("missing_import", code.put(node, word), True), imports=vocabulary.IMPORTS[word])
        return
    sure = list(_as_function(code, node, uses) if is_called else _as_value(code, node, everywhere))
    known = [*variables, *code.code.global_names, *(dir(builtins) if is_called else ())]
    # A name that the file binds failed to load, and is not misspelt.
    close = [] if word in code.code.global_names else vocabulary.similar(word, known)
    joined = [] if is_called else list(_run_together(code, node))
    is_typo = len(close) == 1 and not (sure or joined) and vocabulary.is_typo(word, close[0])
    yield from sure + joined
    yield from (slip("misspelt_name", everywhere(name), is_typo) for name in close)
    if is_called:
        for name in vocabulary.similar(word, dir(np)):
            yield slip("misspelt_name", everywhere(f"np.{name}"), rank=2)
    else:
        others = [*variables, *(text for _, text in code.sizes.values())]
        yield from (doubtful("other_name", everywhere(name)) for name in others)


def _as_function(code: TracedCode, node: ast.Name, uses: list[ast.Name]) -> Iterator[Edit]:
    call = code.parent[node]
    assert isinstance(call, ast.Call)
    arguments = [code.operand(item) for item in call.args]
    for text in vocabulary.translated_calls(node.id, arguments):
        yield slip("foreign_function", code.put(call, text), True)
    for name in vocabulary.library_names(node.id)[:1]:
        kind = "missing_prefix" if name.endswith(f".{node.id}") else "foreign_function"
        yield slip(kind, sum((code.put(item, name) for item in uses), ()), True)
    if node.id in ("Sum", "Σ"):
        yield slip("foreign_function", code.put(node, "np.sum"), True)


def _as_value(code: TracedCode, node: ast.Name, everywhere: Callable[[str], Changes]) -> Iterator[Edit]:
    word, variables = node.id, code.variables(node)
    sizes = code.sizes if code.is_in_exercise(node) else {}
    if any(name.lower() == word.lower() for name in variables):
        return
    if constant := vocabulary.CONSTANTS.get(word.lower()):
        yield slip(
            "missing_prefix" if word in ("pi", "e", "inf") else "foreign_constant", everywhere(constant), True
        )
    elif stated := sizes.get(word) or sizes.get(word.lower()):
        yield slip("size_undefined", everywhere(stated[1]), True)
    elif word.lower() in _OTHER_SIZES:
        yield from (slip("size_undefined", everywhere(text)) for text in _lengths(code, node))
    elif re.fullmatch(r"I(_?\w)?", word):
        yield from (
            slip("identity_undefined", everywhere(f"np.eye({text})")) for text in _lengths(code, node)
        )
    elif word == "end":
        is_alone = isinstance(code.parent[node], ast.Expr)
        yield (
            slip("block_end", code.put(node, ""), True)
            if is_alone
            else slip("end_index", code.put(node, "-1"))
        )
    elif len(word) == 1 and "GREEK" in (letter := unicodedata.name(word, "")):
        start = (letter.split()[-1].lower()[:3], *vocabulary.GREEK.get(word, ()))
        yield from (
            slip("misspelt_name", everywhere(name), True) for name in variables if name.startswith(start)
        )


def _lengths(code: TracedCode, node: ast.Name) -> list[str]:
    if code.is_in_exercise(node) and code.sizes:
        return [text for _, text in code.sizes.values()]
    return [f"{name}.shape[{axis}]" for name in code.variables(node) for axis in (0, 1)]


def _run_together(code: TracedCode, node: ast.Name) -> Iterator[Edit]:
    """`Xw` for a product, and `XT` for a transpose."""
    word, variables = node.id, code.variables(node)
    for pi in ("π", "pi"):
        if word.startswith(pi) and word.removeprefix(pi) in variables:
            yield slip("run_together", code.put(node, f"np.pi * {word.removeprefix(pi)}"))
    for first in (name for name in variables if word.startswith(name)):
        rest = word[len(first) :]
        if rest.lstrip("_") in ("T", "t"):
            yield slip("run_together", code.put(node, f"{first}.T"))
        elif rest[:1] in "Tt" and rest[1:] in variables:
            yield slip("run_together", code.put(node, f"({first}.T @ {rest[1:]})"))
        if rest in variables:
            yield from (slip("run_together", code.put(node, f"({first} {sign} {rest})")) for sign in "@*")


def shadowed(code: TracedCode, called: ast.Name) -> Iterator[Edit]:
    """A variable has the name of the function that is called."""
    word = called.id
    takes_own_result = any(
        last_name(line.targets[0]) == word and called in ast.walk(line.value)
        for line in code.beside(called, ast.Assign)
    )
    is_known = word in code.code.global_names or code.raised("TypeError")
    if hasattr(builtins, word) or (takes_own_result and is_known):
        uses = [
            item
            for item in code.beside(called, ast.Name)
            if item.id == word and getattr(code.parent[item], "func", None) is not item
        ]
        yield slip("shadowed", sum((code.put(item, f"{word}_value") for item in uses), ()), True)
    elif len(word) > 1:
        # After an array, the brackets may as well be meant for an index.
        is_evident = not code.axes(called)
        yield from (
            slip("shadowed", code.put(called, name), is_evident)
            for name in vocabulary.library_names(word)[:1]
        )


def _attributes(code: TracedCode) -> Iterator[Edit]:
    node = code.failing
    if not (isinstance(node, ast.Attribute) and code.raised("AttributeError")):
        return
    owner, word, call = code.value(node.value), node.attr, code.parent[node]
    called = call if isinstance(call, ast.Call) and call.func is node else None
    arguments = [code.operand(item) for item in called.args] if called else []
    if owner.kind == "module":
        names = [] if called else list(filter(None, [vocabulary.CONSTANTS.get(word.lower())]))
        names = names or vocabulary.library_names(word)[:1]
        translated = vocabulary.translated_calls(word, arguments)
        yield from (slip("not_in_library", code.put(called or node, text), True) for text in translated)
        yield from (slip("not_in_library", code.put(node, name), True) for name in names)
        close = vocabulary.similar(word, vocabulary.members(owner.module))
        yield from (
            slip(
                "not_in_library",
                code.rename(node, name),
                not names and len(close) == 1 and vocabulary.is_typo(word, close[0]),
            )
            for name in close
        )
        return
    if owner.kind == "list" and hasattr(np.ndarray, word):
        yield slip("list_for_array", code.wrap(node.value, "np.array(", ")"), True)
    if owner.kind == "function":
        yield slip("not_called", code.suffix(node.value, "()"))
    if owner.kind in ("array", "list", "number"):
        whole, subject = called or node, code.text(node.value)
        if word == "append" and called and isinstance(statement := code.parent[called], ast.Expr):
            yield slip(
                "array_append",
                code.put(statement, f"{subject} = np.append({subject}, {', '.join(arguments)})"),
            )
            return
        if word in ("index", "count") and owner.kind == "array":
            yield slip("no_such_method", code.wrap(node.value, "list(", ")"), True)
        if word in ("t", "I"):
            text = f"{code.operand(node.value)}.T" if word == "t" else f"np.linalg.inv({subject})"
            yield slip("no_such_method", code.put(whole, text), True)
            return
        for name in vocabulary.library_names(word)[:1]:
            yield slip("no_such_method", code.put(whole, f"{name}({', '.join([subject, *arguments])})"), True)
        for text in vocabulary.translated_calls(word, [code.operand(node.value), *arguments]):
            yield slip("no_such_method", code.put(whole, text), True)
    known = [*dir(np.ndarray), *dir(list), *dir(np.random.Generator)]
    yield from (slip("no_such_method", code.rename(node, name)) for name in vocabulary.similar(word, known))
    if owner.kind == "other":
        for name in (f"set_{word}", word.removeprefix("set_")):
            yield slip("no_such_method", code.rename(node, name))


def _never_read(code: TracedCode) -> Iterator[Edit]:
    """An assignment to a misspelt name raises nothing: it makes a new variable."""
    for target in code.every(ast.Name):
        if isinstance(target.ctx, ast.Store) and isinstance(code.parent[target], ast.Assign):
            read = {item.id for item in code.beside(target, ast.Name) if isinstance(item.ctx, ast.Load)}
            if target.id not in read:
                alike = vocabulary.similar(target.id, read)
                yield from (slip("never_read", code.put(target, name)) for name in alike)
                others = sorted(read & code.variables(target).keys())
                yield from (doubtful("never_read", code.put(target, name), 3) for name in others)


def _dotted(code: TracedCode) -> Iterator[Edit]:
    """In R a point is part of a name."""
    for target in code.every(ast.Attribute):
        if isinstance(target.ctx, ast.Store) and isinstance(target.value, ast.Name):
            name = code.text(target)
            uses = [item for item in code.beside(target, ast.Attribute) if code.text(item) == name]
            changes = sum((code.put(item, name.replace(".", "_")) for item in uses), ())
            yield slip("not_a_name", changes, code.failing in (target.value, code.parent[target]))


RULES = (_dotted, _undefined, _attributes, _never_read)
