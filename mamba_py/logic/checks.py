"""What makes a parsed program meaningful. A program that passes can be grounded."""

import warnings
from collections.abc import Iterable, Iterator
from difflib import get_close_matches

from mamba_py.errors import MambaWarning, RuleError
from mamba_py.logic.branches import MAX_BRANCHES, branches, enumerable_form, unbound_variables
from mamba_py.logic.formulas import (
    And,
    Atom,
    Constant,
    Formula,
    Place,
    TermComparison,
    conjuncts,
    free_variables,
    leaves,
    spelling,
)
from mamba_py.logic.program import NUMBER, Mode, Program, Rule
from mamba_py.logic.wording import Stance, Wording


def check_program(program: Program) -> None:
    if not any(p.mode is Mode.HIDDEN for p in program.predicates.values()):
        raise RuleError(program.file, "it declares no hidden predicate, so it decides nothing")
    for head, body in program.definitions:
        _variable_types(program, And((head, body)))
        if program.mode(head) is Mode.DERIVED and program.is_open(body):
            raise program.error(head.place, "a derived predicate cannot rest on a hidden one")
        _check_enumerable(program, head.place, body, free_variables(head))
    heads = {head.predicate for head, _ in program.definitions}
    for predicate in program.defined:
        if predicate.mode is Mode.HIDDEN and NUMBER in predicate.types:
            raise program.error(predicate.place, "a hidden predicate cannot take a number")
        if predicate.name not in heads:
            keyword = "candidate" if predicate.mode is Mode.HIDDEN else "define"
            raise program.error(predicate.place, f"{predicate.name} has no '{keyword}' statement")
    names: set[str] = set()
    for rule in program.rules:
        if rule.name in names:
            raise program.error(rule.place, f"two rules are named {rule.name}")
        names.add(rule.name)
        _check_rule(program, rule)
    rules = {rule.name: rule for rule in program.rules}
    strays: dict[str, Place] = {}
    for wording in program.wordings:
        if wording.arguments is not None or wording.subject in rules:
            check_wording(program, wording, rules.get(wording.subject))
        else:
            strays.setdefault(wording.subject, wording.place)
    # Whoever takes out a rule, to try the model without it, should not be stopped by its wording.
    for name, place in strays.items():
        notice = program.error(place, f"there is no rule {name} for this wording")
        warnings.warn(str(notice), MambaWarning, stacklevel=2)


def check_wording(program: Program, wording: Wording, rule: Rule | None) -> None:
    """Each placeholder must get a value, from the rule, the predicate or the condition."""
    if wording.stance is Stance.SAYS and wording.condition:
        raise program.error(wording.place, "'says' takes no condition")
    if wording.arguments is not None:
        atom = Atom(wording.subject, wording.arguments, wording.place)
        _check_atom(program, atom, {})
        if wording.stance is not Stance.SAYS or program.mode(atom) is not Mode.HIDDEN:
            raise program.error(
                wording.place, "only 'says' words a predicate, and only a hidden one"
            )
        known = atom.variables
    elif rule is None or wording.stance is Stance.SAYS:
        known = frozenset()
    else:
        known = _variables_with_values(program, wording, rule)
    for placeholder in wording.placeholders:
        for variable in sorted(set(placeholder.variables) - known):
            choice = f"it can use {', '.join(sorted(known))}" if known else "it can use no variable"
            cause = f"{variable} has no value in this wording; {choice}"
            raise program.error(placeholder.place, cause)


def _variables_with_values(program: Program, wording: Wording, rule: Rule) -> frozenset[str]:
    known = free_variables(rule.formula)
    if not rule.weight:
        # One case of a hard rule may lack a variable that another has.
        cases = branches(program, enumerable_form(program, rule)[0])
        known -= unbound_variables(program, cases, known)
    if not (condition := wording.condition):
        return known
    _variable_types(program, And((rule.formula, condition)))
    _check_enumerable(program, wording.place, condition, free_variables(condition), bound=known)
    return known | free_variables(condition)


def suggestion(name: str, known: Iterable[str]) -> str:
    return "".join(f"; did you mean {near}?" for near in get_close_matches(name, list(known), 1))


def typed_constants(program: Program) -> Iterator[tuple[Constant, str]]:
    formulas: list[Formula] = [And((head, body)) for head, body in program.definitions]
    formulas += [And((r.formula, r.judge)) if r.judge else r.formula for r in program.rules]
    rules = {rule.name: rule.formula for rule in program.rules}
    conditions = [(each.condition, rules.get(each.subject)) for each in program.wordings]
    formulas += [
        And((own, rule)) for own, rule in conditions if own and rule and _has_constant(own)
    ]
    for formula in formulas:
        for leaf in leaves(formula):
            if isinstance(leaf, Atom):
                for at, term in enumerate(leaf.arguments):
                    if isinstance(term, Constant):
                        yield term, program.predicates[leaf.predicate].types[at]
            elif isinstance(leaf.right, Constant):
                yield leaf.right, _variable_types(program, formula)[leaf.left]


def _has_constant(formula: Formula) -> bool:
    terms = (
        leaf.arguments if isinstance(leaf, Atom) else (leaf.right,) for leaf in leaves(formula)
    )
    return any(isinstance(term, Constant) for own in terms for term in own)


def _check_rule(program: Program, rule: Rule) -> None:
    types = _variable_types(program, rule.formula)
    free = free_variables(rule.formula)
    for _, score, _ in rule.weight:
        if score and types.get(score) != NUMBER:
            raise program.error(rule.place, f"the weight uses {score}, which is not a number here")
    for variable in rule.counted:
        if variable not in free:
            raise program.error(rule.place, f"{variable} is counted but does not occur")
    if rule.counted and (rule.best_of or any(part.score for part in rule.weight)):
        raise program.error(rule.place, "'at most one' takes a plain weight, outside 'best of'")
    if rule.judge:
        _check_judged(program, rule, rule.judge, types)
    if rule.best_of:
        hidden = [part for part in conjuncts(rule.formula) if program.is_open(part)]
        if not rule.weight or len(hidden) != 1 or not isinstance(hidden[0], Atom):
            cause = "a rule in 'best of' needs a weight, and one hidden atom joined to evidence"
            raise program.error(rule.place, cause)
    formula, _ = enumerable_form(program, rule)
    if rule.weight or rule.counted or rule.judge:
        _check_enumerable(program, rule.place, formula, free)
    else:
        _check_enumerable(program, rule.place, formula, frozenset(), flat=True)


def _check_judged(program: Program, rule: Rule, judge: Atom, types: dict[str, str]) -> None:
    _check_atom(program, judge, types)
    if program.mode(judge) is not Mode.JUDGE:
        raise program.error(judge.place, f"'together' needs {judge.predicate} to be a 'judge'")
    is_one_atom = isinstance(rule.formula, Atom) and program.is_open(rule.formula)
    if rule.weight or not is_one_atom or free_variables(judge) != free_variables(rule.formula):
        cause = "'together' must be hard, and judge one hidden atom with the same variables"
        raise program.error(rule.place, cause)


def _check_enumerable(
    program: Program,
    place: Place,
    formula: Formula,
    needed: frozenset[str],
    *,
    flat: bool = False,
    bound: frozenset[str] = frozenset(),
) -> None:
    parts = branches(program, formula, bound, flat=flat)
    if len(parts) > MAX_BRANCHES:
        raise program.error(place, f"this has more than {MAX_BRANCHES} cases; split it up")
    if missing := unbound_variables(program, parts, needed, bound):
        raise program.error(
            place,
            f"nothing limits the values of {', '.join(sorted(map(spelling, missing)))}: each "
            "variable must occur in a condition that is neither negated nor a test",
        )


def _variable_types(program: Program, formula: Formula) -> dict[str, str]:
    types: dict[str, str] = {}
    for atom in leaves(formula):
        if isinstance(atom, Atom):
            _check_atom(program, atom, types)
            if program.mode(atom) is Mode.JUDGE:
                raise program.error(atom.place, "a judge can only follow 'together'")
    for comparison in leaves(formula):
        if isinstance(comparison, TermComparison):
            _check_comparison(program, comparison, types)
    return types


def _check_atom(program: Program, atom: Atom, types: dict[str, str]) -> None:
    name = atom.predicate
    if name not in program.predicates:
        cause = f"{name} is not declared{suggestion(name, program.predicates)}"
        raise program.error(atom.place, cause)
    declared = program.predicates[name].types
    if len(atom.arguments) != len(declared):
        cause = f"{name} takes {len(declared)} argument(s), not {len(atom.arguments)}"
        raise program.error(atom.place, cause)
    for term, wanted in zip(atom.arguments, declared, strict=True):
        if isinstance(term, Constant):
            if wanted == NUMBER:
                raise program.error(atom.place, f'{name} takes a number, not "{term.name}"')
        elif types.setdefault(term, wanted) != wanted:
            cause = f"{spelling(term)} has the type {wanted} here and {types[term]} before"
            raise program.error(atom.place, cause)


def _check_comparison(program: Program, comparison: TermComparison, types: dict[str, str]) -> None:
    for variable in sorted(free_variables(comparison) - types.keys()):
        raise program.error(comparison.place, f"{spelling(variable)} occurs in no atom")
    left, right = types[comparison.left], comparison.right
    if isinstance(right, str):
        is_alike = left == types[right]
    else:
        is_alike = (left == NUMBER) == isinstance(right, float)
    if not is_alike:
        raise program.error(comparison.place, "the two sides have different types")
    if left != NUMBER and comparison.operator not in ("=", "!="):
        raise program.error(comparison.place, f"only numbers compare by {comparison.operator}")
