"""One kind of evidence: how a rule file declares it, and how it is computed."""

from collections.abc import Callable
from typing import NamedTuple

from mamba_py.logic.evidence import Relation
from mamba_py.logic.program import Mode
from mamba_py.matching.pair import Pair


class Provider(NamedTuple):
    name: str
    types: tuple[str, ...]
    compute: Callable[[Pair], Relation]
    mode: Mode = Mode.OBSERVED

    @property
    def declaration(self) -> str:
        return f"{self.mode} {self.name}({', '.join(self.types)})."
