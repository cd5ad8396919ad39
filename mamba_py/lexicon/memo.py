"""Remembering what a function gives for each word, since large ontologies repeat few of them."""

from collections.abc import Callable
from typing import TypeVar

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")
_MOST_KEPT = 1 << 17


class Memo(dict[_Key, _Value]):
    """A table that is filled as keys turn up. Looking up is much faster than with `lru_cache`.

    >>> Memo(len)["four"]
    4
    """

    def __init__(self, compute: Callable[[_Key], _Value]) -> None:
        self._compute = compute

    def __missing__(self, key: _Key) -> _Value:
        if len(self) >= _MOST_KEPT:
            self.clear()
        value = self[key] = self._compute(key)
        return value
