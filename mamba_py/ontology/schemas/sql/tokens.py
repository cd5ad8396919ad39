"""A statement as SQLGlot's tokens, nested by its parentheses.

SQLGlot's parser gives up on a whole statement for one storage clause that it does not know, and
real dumps are full of those. Its tokens let such clauses be passed over.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from sqlglot import Dialect, TokenType

_STRINGS = (TokenType.STRING, TokenType.NATIONAL_STRING, TokenType.BYTE_STRING)


@dataclass
class Term:
    """A word, name, literal or sign; or a pair of parentheses, with the `items` between commas."""

    text: str
    keyword: str = ""
    """The text in capitals, unless it is quoted."""
    is_string: bool = False
    comments: list[str] = field(default_factory=list)
    items: list[list["Term"]] = field(default_factory=list)


Clause = Sequence[Term]


def parse_clauses(statement: str, dialect: str) -> list[list[Term]]:
    """The parts between a statement's outermost commas. Raises `ValueError` if it is cut short."""
    outermost = Term("", items=[[]])
    open_terms = [outermost]
    for token in Dialect.get_or_raise(dialect).tokenize(statement):
        items, kind = open_terms[-1].items, token.token_type
        if kind is TokenType.L_PAREN:
            open_terms.append(Term("(", "(", comments=token.comments, items=[[]]))
            items[-1].append(open_terms[-1])
        elif kind is TokenType.R_PAREN and len(open_terms) > 1:
            open_terms.pop().comments += token.comments
        elif kind is TokenType.COMMA:
            if items[-1]:
                items[-1][-1].comments += token.comments
            items.append([])
        elif kind in _STRINGS or kind is TokenType.IDENTIFIER:
            items[-1].append(Term(token.text, "", kind in _STRINGS, token.comments))
        else:
            words = statement[token.start : token.end + 1].split() or [token.text]
            items[-1] += (Term(word, word.upper()) for word in words)
            items[-1][-1].comments += token.comments
    if len(open_terms) > 1:
        raise ValueError("a parenthesis is never closed")
    return outermost.items


def after(clause: Clause, *keywords: str) -> Clause:
    """What follows the first run of these keywords. Empty if there is none."""
    for at, term in enumerate(clause):
        if term.keyword == keywords[0] and starts(clause[at : at + len(keywords)], *keywords):
            return clause[at + len(keywords) :]
    return ()


def starts(clause: Clause, *keywords: str) -> bool:
    return tuple(term.keyword for term in clause[: len(keywords)]) == keywords


def without(clause: Clause, *phrases: str) -> Clause:
    """Less each of these optional phrases at its start, in their order."""
    for keywords in map(str.split, phrases):
        if starts(clause, *keywords):
            clause = clause[len(keywords) :]
    return clause


def split_name(clause: Clause) -> tuple[tuple[str, ...], Clause]:
    """The parts of the dotted name at the start, and what follows it."""
    end = 1
    while end + 1 < len(clause) and clause[end].keyword == ".":
        end += 2
    return tuple(term.text for term in clause[:end:2]), clause[end:]


def first_list(clause: Clause) -> list[list[Term]]:
    """The items in the first pair of parentheses."""
    return next(([item for item in term.items if item] for term in clause if term.items), [])


def listed_names(clause: Clause) -> list[str]:
    return [item[0].text for item in first_list(clause)]


def listed_strings(clause: Clause) -> Iterator[str]:
    return (item[0].text for item in first_list(clause) if item[0].is_string)
