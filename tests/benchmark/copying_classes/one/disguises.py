"""Ways to hide a copy, written by a model. Each takes one answer's code, and keeps what it does."""

import ast


def verbatim(source, chance):
    return source


def renamed(source, chance):
    """With new local and helper names, a docstring, comments and another layout."""
    tree = ast.parse(source)
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    helpers = [node for node in tree.body[:-1] if isinstance(node, ast.FunctionDef)]
    own = {node.id for node in names if isinstance(node.ctx, ast.Store)} | {node.name for node in helpers}
    own -= {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
    new = {name: f"{chance.choice(['my', 'val', 'tmp'])}_{at}" for at, name in enumerate(sorted(own))}
    for node in names:
        node.id = new.get(node.id, node.id)
    for node in helpers:
        node.name = new.get(node.name, node.name)
    tree.body[-1].body.insert(0, ast.Expr(ast.Constant("My own solution.")))
    return "\n".join(
        line + chance.choice(["", "", "  # next step"]) for line in ast.unparse(tree).split("\n")
    )


def blocks(tree):
    kinds = ast.FunctionDef | ast.For | ast.If
    return [node.body for node in ast.walk(tree) if isinstance(node, kinds)]


def names_in(node):
    return {item.id for item in ast.walk(node) if isinstance(item, ast.Name)}


def reordered(source, chance):
    tree = ast.parse(source)
    for body in blocks(tree):
        for at in range(len(body) - 1):
            pair = body[at : at + 2]
            if all(isinstance(item, ast.Assign) for item in pair) and not any(
                names_in(one.targets[0]) & names_in(other) for one, other in (pair, pair[::-1])
            ):
                body[at : at + 2] = pair[::-1]
    return renamed(ast.unparse(tree), chance)


def temporaries(source, chance):
    tree = ast.parse(source)
    for number, body in enumerate(blocks(tree)):
        for at, item in reversed(list(enumerate(body))):
            if isinstance(item, ast.Assign | ast.Return) and item.value and chance.random() < 0.7:
                inner = isinstance(item.value, ast.BinOp)
                holder, field = (item.value, "left") if inner else (item, "value")
                body.insert(
                    at, ast.parse(f"part{number}_{at} = {ast.unparse(getattr(holder, field))}").body[0]
                )
                setattr(holder, field, ast.Name(f"part{number}_{at}"))
    return renamed(ast.unparse(tree), chance)


def dead_code(source, chance):
    tree = ast.parse(source)
    lines = [
        "unused = [q * q for q in range(3)]",
        "if False:\n    print('debug')",
        "count = 0",
        "assert True",
    ]
    for body in blocks(tree):
        body.insert(chance.randrange(len(body)), ast.parse(chance.choice(lines)).body[0])
    return renamed(ast.unparse(tree), chance)


class _Respelt(ast.NodeTransformer):
    def __init__(self, chance):
        self.chance = chance

    def visit(self, node):
        self.generic_visit(node)
        if self.chance.random() < 0.3:
            return node
        match node:
            case ast.BinOp(left, ast.Mult(), right):
                return ast.BinOp(right, ast.Mult(), left)
            case ast.BinOp(left, ast.MatMult(), right):
                return ast.Call(ast.Name("np.dot"), [left, right], [])
            case ast.BinOp(left, ast.Pow(), ast.Constant(2)):
                return ast.Call(ast.Name("np.square"), [left], [])
            case ast.Compare(left, [ast.Lt()], [right]):
                return ast.Compare(right, [ast.Gt()], [left])
            case ast.Call(ast.Name("range"), [stop]):
                return ast.Call(ast.Name("range"), [ast.Constant(0), stop], [])
            case ast.Call(ast.Attribute(ast.Name("np"), "array")):
                node.func.attr = "asarray"
        return node


def respelt(source, chance):
    return renamed(ast.unparse(_Respelt(chance).visit(ast.parse(source))), chance)


def everything(source, chance):
    for disguise in (respelt, temporaries, reordered, dead_code):
        source = disguise(source, chance)
    return source


DISGUISES = {
    "verbatim": verbatim,
    "names, comments and layout": renamed,
    "reordered statements": reordered,
    "added temporaries": temporaries,
    "dead code": dead_code,
    "respelt operations": respelt,
    "all of these": everything,
}
