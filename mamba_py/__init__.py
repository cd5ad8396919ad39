"""An ontology matcher that decides word meanings and correspondences together.

Each command is one function here. Names are imported when first used, so importing the package
costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mamba_py.aligner import align as align
    from mamba_py.aligner import explain as explain
    from mamba_py.alignment.content import Correspondence as Correspondence
    from mamba_py.alignment.formats import read_alignment as read_alignment
    from mamba_py.alignment.model import Alignment as Alignment
    from mamba_py.coherence.check import check as check
    from mamba_py.coherence.repair import repair as repair
    from mamba_py.comparison.matrices import similarity_matrix as similarity_matrix
    from mamba_py.curation.decision_file import DecisionFile as DecisionFile
    from mamba_py.curation.diff import diff as diff
    from mamba_py.curation.review_order import review_order as review_order
    from mamba_py.curation.unmatched import unmatched as unmatched
    from mamba_py.errors import MambaError as MambaError
    from mamba_py.errors import MambaWarning as MambaWarning
    from mamba_py.evaluation.batch.run import batch as batch
    from mamba_py.evaluation.compare import compare as compare
    from mamba_py.evaluation.evaluate import evaluate as evaluate
    from mamba_py.evaluation.learn import learn as learn
    from mamba_py.matching.decisions import Decision as Decision
    from mamba_py.matching.decisions import Decisions as Decisions
    from mamba_py.matching.decisions import Subject as Subject
    from mamba_py.matrix.select import select as select
    from mamba_py.ontology.reader import read_ontology as read_ontology
    from mamba_py.result import Result as Result
    from mamba_py.settings import ReadOptions as ReadOptions
    from mamba_py.web.server import serve as serve

_MODULES = {
    "alignment.formats": ["read_alignment"],
    "alignment.content": ["Correspondence"],
    "alignment.model": ["Alignment"],
    "errors": ["MambaError", "MambaWarning"],
    "evaluation.batch.run": ["batch"],
    "evaluation.compare": ["compare"],
    "evaluation.evaluate": ["evaluate"],
    "evaluation.learn": ["learn"],
    "aligner": ["align", "explain"],
    "coherence.check": ["check"],
    "curation.decision_file": ["DecisionFile"],
    "curation.diff": ["diff"],
    "curation.unmatched": ["unmatched"],
    "curation.review_order": ["review_order"],
    "matching.decisions": ["Decision", "Decisions", "Subject"],
    "comparison.matrices": ["similarity_matrix"],
    "coherence.repair": ["repair"],
    "result": ["Result"],
    "matrix.select": ["select"],
    "ontology.reader": ["read_ontology"],
    "settings": ["ReadOptions"],
    "web.server": ["serve"],
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names}

if not TYPE_CHECKING:
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
