"""Rule files to programs."""

from collections.abc import Mapping
from functools import cache
from itertools import count
from os import PathLike
from pathlib import Path
from typing import Any

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from mamba_py.errors import RuleError
from mamba_py.logic.checks import check_program
from mamba_py.logic.formulas import (
    And,
    Argument,
    Atom,
    Constant,
    Exists,
    Formula,
    Iff,
    Or,
    Place,
    TermComparison,
    negate,
)
from mamba_py.logic.program import (
    Coefficient,
    Definition,
    Mode,
    Parameter,
    Predicate,
    Program,
    Rule,
)
from mamba_py.logic.wording import Stance, Wording, split_text

MAX_NESTING = 50
MAX_EQUIVALENCES = 6
"""In one statement. Each `<->` doubles the size of what it encloses."""
MAX_NUMBER = 1e6
"""Beyond this, a solver's tolerances swallow the other weights."""

_TOKEN_NAMES = {
    "NAME": "a name",
    "NUMBER": "a number",
    "OPERATOR": "a comparison",
    "STRING": "text in quotes",
    "STANCE": "a wording",
    "$END": "the end of the file",
}


def read_program(path: str | PathLike[str]) -> Program:
    return parse_program(_read(path), str(path))


def read_parameters(path: str | PathLike[str]) -> Program:
    """A file that only sets parameters, and so decides nothing."""
    return _parse(_read(path), str(path))


def parse_program(text: str, file: str = "<rules>") -> Program:
    program = _parse(text, file)
    check_program(program)
    return program


def _read(path: str | PathLike[str]) -> str:
    try:
        return Path(path).read_text(encoding="utf-8-sig")
    except OSError as error:
        raise RuleError(path, error.strerror or "cannot be read") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise RuleError(path, "the text is not UTF-8; save the file as UTF-8", line) from None


def _parse(text: str, file: str) -> Program:
    try:
        tree = _grammar().parse(text)
    except UnexpectedCharacters as error:
        raise RuleError(file, f"unexpected {error.char!r}", error.line, error.column) from None
    except UnexpectedToken as error:
        ended = error.token.type == "$END"
        found = _TOKEN_NAMES["$END"] if ended else repr(str(error.token))
        wanted = " or ".join(sorted(map(_describe, error.accepts or error.expected)))
        cause = f"expected {wanted}, but found {found}"
        raise RuleError(file, cause, error.line, error.column) from None
    return _Builder(file).program(tree, text)


@cache
def _grammar() -> Lark:
    return Lark.open("rules.lark", rel_to=__file__, parser="lalr")


def _describe(terminal: str) -> str:
    return _TOKEN_NAMES.get(terminal) or repr(_grammar().get_terminal(terminal).pattern.value)


def _place(token: Token) -> Place:
    return Place(token.line or 1, token.column or 1)


class _Builder:
    def __init__(self, file: str) -> None:
        self.file = file
        self.serials = count()
        self.predicates: dict[str, Predicate] = {}
        self.parameters: dict[tuple[str, str | None], Parameter] = {}

    def error(self, token: Token, cause: str) -> RuleError:
        return RuleError(self.file, cause, *_place(token))

    def program(self, tree: Tree[Any], text: str) -> Program:
        definitions, rules, wordings = [], [], []
        for statement in tree.children:
            if statement.data == "declaration":
                self.declare(*statement.children)
            elif statement.data == "parameter":
                self.set(*statement.children)
        for statement in tree.children:
            if statement.data == "definition":
                definitions.append(self.definition(*statement.children))
            elif statement.data == "rule":
                rules.append(self.rule(statement))
            elif statement.data == "best_of":
                name, *members = statement.children
                rules += [self.rule(each, str(name)) for each in members if each.data == "rule"]
                wordings += [self.wording(*x.children) for x in members if x.data == "wording"]
            elif statement.data == "wording":
                wordings.append(self.wording(*statement.children))
        parameters = tuple(self.parameters.values())
        return Program(
            self.file,
            self.predicates,
            tuple(definitions),
            tuple(rules),
            text,
            parameters,
            tuple(wordings),
        )

    def set(self, name: Any, kind: Any, value: Any) -> None:
        parameter = Parameter(str(name), kind and str(kind), self.number(value), _place(name))
        if self.parameters.setdefault(parameter[:2], parameter) is not parameter:
            raise self.error(name, f"{name} is set twice")

    def declare(self, mode: Any, name: Any, *types: Any) -> None:
        if name in self.predicates:
            raise self.error(name, f"{name} is declared twice")
        self.predicates[str(name)] = Predicate(
            str(name), Mode(mode.children[0]), tuple(map(str, types)), _place(name)
        )

    def definition(self, source: Any, head: Any, body: Any) -> Definition:
        name, keyword = head.children[0], source.children[0]
        mode = Mode.HIDDEN if keyword == "candidate" else Mode.DERIVED
        if name not in self.predicates or self.predicates[name].mode is not mode:
            raise self.error(name, f"'{keyword}' needs {name} to be declared '{mode}'")
        return Definition(self.atom(head, {}), self.bounded_formula(body, name))

    def rule(self, tree: Any, best_of: str | None = None) -> Rule:
        name, weight, prefix, formula = tree.children
        kind = prefix and prefix.data
        coefficients = tuple(
            Coefficient(self.number(value), score and str(score), (value.start_pos, value.end_pos))
            for value, score in (coefficient.children for coefficient in weight.children)
        )
        return Rule(
            str(name),
            _place(name),
            self.bounded_formula(formula, name),
            coefficients,
            tuple(map(str, prefix.children)) if kind == "counted" else (),
            best_of,
            self.atom(prefix.children[0], {}) if kind == "judged" else None,
        )

    def wording(self, stance: Any, name: Any, arguments: Any, text: Any, condition: Any) -> Wording:
        line, quote = _place(text)
        return Wording(
            Stance(stance),
            str(name),
            arguments and tuple(map(str, arguments.children)),
            split_text(text[1:-1], self.file, Place(line, quote + 1)),
            condition and self.bounded_formula(condition, name),
            _place(name),
        )

    def number(self, token: Token) -> float:
        value = float(token.replace(" ", ""))
        if abs(value) > MAX_NUMBER:
            raise self.error(token, f"numbers must lie within ±{MAX_NUMBER:,.0f}")
        return value

    def bounded_formula(self, tree: Any, name: Token) -> Formula:
        level, equivalences = [tree], 0
        for _ in range(MAX_NESTING):
            equivalences += sum(node.data == "iff" for node in level)
            level = [child for node in level for child in node.children if isinstance(child, Tree)]
            if not level:
                break
        if level:
            raise self.error(name, f"{name} is nested more than {MAX_NESTING} deep")
        if equivalences > MAX_EQUIVALENCES:
            raise self.error(name, f"{name} has more than {MAX_EQUIVALENCES} '<->'")
        return self.formula(tree, {})

    def formula(self, tree: Any, scope: Mapping[str, str]) -> Formula:
        match tree.data:
            case "atom":
                return self.atom(tree, scope)
            case "comparison":
                left, operator, right = tree.children
                value = self.number(right) if right.type == "NUMBER" else _term(right, scope)
                return TermComparison(
                    scope.get(left, str(left)), str(operator), value, _place(left)
                )
            case "exists":
                *names, body = tree.children
                fresh = {str(name): f"{name}#{next(self.serials)}" for name in names}
                return Exists(tuple(fresh.values()), self.formula(body, {**scope, **fresh}))
        parts = tuple(self.formula(child, scope) for child in tree.children)
        match tree.data:
            case "negation":
                return negate(parts[0])
            case "implies":
                return Or((negate(parts[0]), parts[1]))
            case "iff":
                return Iff(*parts)
            case "conjunction":
                return And(parts)
        return Or(parts)

    def atom(self, tree: Any, scope: Mapping[str, str]) -> Atom:
        name, *terms = tree.children
        return Atom(str(name), tuple(_term(term, scope) for term in terms), _place(name))


def _term(token: Token, scope: Mapping[str, str]) -> Argument:
    if token.type == "STRING":
        return Constant(token[1:-1], _place(token))
    return scope.get(token, str(token))
