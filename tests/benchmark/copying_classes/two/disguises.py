"""Ways to hide a copied answer, from lazy to diligent. They are synthetic and model-written.

Each takes (source, chance) and returns source that behaves the same and ends with the same def.
"""

import ast

NAMES = ["res", "val", "tmp", "cur", "acc", "out", "vec", "mat", "part", "term", "amount", "item", "aux"]
NAMES += ["theta", "u", "v", "q", "a1", "b1", "my_value"]
COMMENTS = ["from the lecture notes", "apply the formula", "main step", "checked on the example", "compute"]
SIMPLE = (ast.Assign, ast.AugAssign, ast.Return)


def names_in(node, context=ast.expr_context):
    return {n.id for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, context)}


def parameters(node):
    return {n.arg for n in ast.walk(node) if isinstance(n, ast.arg)}


def fresh(tree, chance):
    taken = names_in(tree) | parameters(tree) | {getattr(n, "name", "") for n in ast.walk(tree)}
    name = chance.choice(NAMES)
    while name in taken:
        name += str(chance.randint(1, 3))
    return name


def blocks(tree):
    """Every list of statements inside a function."""
    found = [getattr(n, field, None) for n in ast.walk(tree) if n is not tree for field in ("body", "orelse")]
    return [block for block in found if isinstance(block, list) and block]


def statement(text):
    return ast.parse(text).body[0]


def code(node):
    return f"({ast.unparse(node)})"


def rename(tree, chance):
    """Rename local variables and helper functions."""
    helpers = {n.name for n in tree.body[:-1] if isinstance(n, ast.FunctionDef)}
    for old in sorted((names_in(tree, ast.Store) | helpers) - parameters(tree) - {"_"}):
        new = fresh(tree, chance)
        for node in ast.walk(tree):
            for field in ("id", "name"):
                if getattr(node, field, None) == old:
                    setattr(node, field, new)


def reorder(tree, chance):
    """Swap neighbouring assignments that do not depend on each other."""
    for block in blocks(tree):
        for i in range(len(block) - 1):
            a, b = block[i : i + 2]
            if all(isinstance(s, ast.Assign) and isinstance(s.targets[0], ast.Name) for s in (a, b)):
                clash = names_in(a, ast.Store) & names_in(b) or names_in(b, ast.Store) & names_in(a)
                if not clash and chance.random() < 0.7:
                    block[i : i + 2] = b, a


def respell(tree, chance):
    """Write products, ranges and comparisons another way."""

    class Respell(ast.NodeTransformer):
        def visit(self, node):
            self.generic_visit(node)
            if chance.random() < 0.3:
                return node
            match node:
                case ast.BinOp(left, ast.Mult(), right):
                    node.left, node.right = right, left
                case ast.BinOp(left, ast.MatMult(), right):
                    return statement(f"np.matmul({code(left)}, {code(right)})").value
                case ast.Call(ast.Name("range"), [stop]):
                    node.args = [ast.Constant(0), stop]
                case ast.Compare(left, [ast.Eq() | ast.Lt() | ast.Gt() | ast.GtE() as op], [right]):
                    mirror = {ast.Eq: ast.Eq, ast.Lt: ast.Gt, ast.Gt: ast.Lt, ast.GtE: ast.LtE}[type(op)]
                    return ast.Compare(right, [mirror()], [left])
            return node

    Respell().visit(tree)


def split(tree, chance):
    """Give parts of long expressions their own variables."""
    for block in blocks(tree):
        for line in [s for s in block if isinstance(s, SIMPLE) and chance.random() < 0.7]:
            owner, field = line, "value"
            if isinstance(line.value, ast.BinOp):
                owner, field = line.value, chance.choice(["left", "right"])
            elif not isinstance(line, ast.Return):
                continue
            part = getattr(owner, field)
            if isinstance(part, (ast.BinOp, ast.Call, ast.Tuple)):
                name = fresh(tree, chance)
                block.insert(block.index(line), statement(f"{name} = {code(part)}"))
                setattr(owner, field, ast.Name(name, ast.Load()))


def pad(tree, chance):
    """Add lines that do nothing."""
    main = tree.body[-1]
    for _ in range(chance.randint(1, 3)):
        value = chance.choice(["0", "[]", "1e-8", "True", f"np.shape({chance.choice(main.args.args).arg})"])
        place = chance.randrange(bool(ast.get_docstring(main)), len(main.body))
        main.body.insert(place, statement(f"{fresh(tree, chance)} = {value}"))


def reshape(tree, chance):
    """Turn for loops into while loops, and turn if/else round."""
    for block in blocks(tree):
        for line in list(block):
            if isinstance(line, ast.If) and line.orelse:
                line.test = ast.UnaryOp(ast.Not(), line.test)
                line.body, line.orelse = line.orelse, line.body
            elif isinstance(line, ast.For) and not line.orelse:
                place = block.index(line)
                items = fresh(tree, chance)
                block.insert(place, statement(f"{items} = list({code(line.iter)})"))
                count = fresh(tree, chance)
                take = f"{code(line.target)} = {items}[{count}]; {count} += 1"
                loop = statement(f"while {count} < len({items}): {take}")
                line.body[:0] = loop.body
                loop.body = line.body
                block[place + 1 : place + 2] = statement(f"{count} = 0"), loop


def extract(tree, chance):
    """Move one formula into a helper function."""
    main = tree.body[-1]
    lines = [s for s in ast.walk(main) if isinstance(s, SIMPLE) and isinstance(s.value, ast.BinOp | ast.Call)]
    if lines:
        line = max(lines, key=lambda s: len(code(s.value)) * chance.uniform(0.5, 1))
        local = (names_in(main, ast.Store) | parameters(main)) - names_in(line.value, ast.Store)
        call = f"compute_{fresh(tree, chance)}({', '.join(sorted(names_in(line.value) & local))})"
        tree.body.insert(-1, statement(f"def {call}: return {code(line.value)}"))
        line.value = statement(call).value


def comment(source, chance):
    """Add comments and blank lines."""
    lines = []
    for line in source.splitlines():
        if line.startswith(" ") and chance.random() < 0.35:
            indent = line[: len(line) - len(line.lstrip())]
            lines.append(chance.choice(["", f"{indent}# {chance.choice(COMMENTS)}"]))
        lines.append(line)
    return "\n".join(lines) + "\n"


def disguise(*tricks):
    def apply(source, chance):
        tree = ast.parse(source)
        for trick in tricks:
            trick(tree, chance)
        return comment(ast.unparse(ast.fix_missing_locations(tree)), chance)

    return apply


DISGUISES = {
    "comments and layout": disguise(),
    "renamed": disguise(rename),
    "renamed and reordered": disguise(rename, reorder),
    "padded with unused lines": disguise(pad),
    "renamed and respelled": disguise(rename, respell),
    "split into steps": disguise(split, rename),
    "control flow rewritten": disguise(reshape, rename),
    "formula moved to a helper": disguise(extract, rename),
    "renamed, respelled, split and padded": disguise(rename, respell, split, pad),
    "every trick": disguise(reorder, extract, respell, split, reshape, pad, rename),
}
