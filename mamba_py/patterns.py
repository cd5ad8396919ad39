"""Regular expressions that many runs never use. Compiling them all would slow every start."""

import re
from typing import Any, AnyStr, cast


class _LazyPattern:
    def __init__(self, pattern: Any, flags: int) -> None:
        self._arguments = pattern, flags

    def __getattr__(self, name: str) -> Any:
        """Python asks only once for each method, since it then finds it on the instance."""
        found = vars(self)[name] = getattr(re.compile(*self._arguments), name)
        return found


def lazy_pattern(pattern: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """Like `re.compile`, but the work is put off until one of the pattern's methods is used.

    >>> lazy_pattern("a+", re.IGNORECASE).findall("Aardvark")
    ['Aa', 'a']
    """
    return cast("re.Pattern[AnyStr]", _LazyPattern(pattern, flags))
