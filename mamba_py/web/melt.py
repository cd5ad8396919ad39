"""One match as MELT asks for it: two ontologies, an input alignment and parameters."""

import json
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import yaml

from mamba_py.aligner import align
from mamba_py.alignment.formats import read_alignment
from mamba_py.alignment.model import Alignment
from mamba_py.curation.scope import within_pair
from mamba_py.errors import DecisionError, FileError
from mamba_py.matching.decisions import Decisions
from mamba_py.matching.given_alignment import read_aligned
from mamba_py.matching.outside import Suggestions
from mamba_py.matching.placement import Placement
from mamba_py.matching.rules import load_rules
from mamba_py.ontology.model import Kind
from mamba_py.options import Options, already_read, check_options

_KEY = "http://oaei.ontologymatching.org/matching"
_SWITCHES = {
    Kind.CLASS: _KEY + "Classes",
    Kind.OBJECT_PROPERTY: _KEY + "ObjectProperties",
    Kind.DATA_PROPERTY: _KEY + "DataProperties",
    Kind.PROPERTY: _KEY + "RDFProperties",
}


def match(files: Mapping[str, str], options: Options) -> Alignment:
    """`files` has a path for each field of the request. Nothing that they refer to is read."""
    optional = {field: path for field, path in files.items() if not _is_blank(path)}
    unwanted = _unwanted_kinds(optional["parameters"]) if "parameters" in optional else set()
    given = optional.get("inputAlignment")
    settings = check_options(options)
    reading = replace(settings.reading, fetch_imports=False, local_imports=False)
    offered = read_alignment(given) if given else Alignment(())
    source, target, _, cells = read_aligned(files["source"], files["target"], offered, reading)
    program = load_rules(options.get("rules", "default"))
    forbidden = {cell[:2] for cell in cells if cell.relation == "%"}
    certain = {cell[:2] for cell in cells if cell.relation == "=" and cell.confidence >= 1}
    # Rules that do not weigh suggestions can take a certain cell only as an order.
    accepted = set() if "suggested" in program.predicates else certain - forbidden
    orders = set(Decisions.on_entities(accepted, forbidden))
    own = within_pair(settings.decisions, source, target)
    suggestions = list(settings.suggestions)
    if given:
        # `read_aligned` has warned of the cells on unknown entities.
        place = Placement(source, target).place
        known = tuple(cell for cell in cells if place(*cell[:2]))
        suggestions.append(
            Suggestions("the input alignment", Alignment(known), may_be_certain=True)
        )
    options = options | already_read(settings) | Options(rules=program, suggestions=suggestions)
    while True:
        options["decisions"] = Decisions.of([*own, *orders])
        try:
            alignment = align(source, target, **options).alignment
            break
        except DecisionError as clash:
            # Another matcher's cells may contradict each other, or the server's own decisions.
            if not (yielding := orders.intersection(clash.decisions)):
                raise
            orders.remove(max(yielding))
    sources, targets = (
        {e.iri for e in each.entities if (Kind.PROPERTY if e.is_plain else e.kind) in unwanted}
        for each in (source, target)
    )
    kept = (c for c in alignment if c.entity1 not in sources and c.entity2 not in targets)
    return replace(alignment, correspondences=tuple(kept))


def _is_blank(path: str) -> bool:
    """A client with nothing to give may still send the field."""
    with Path(path).open("rb") as stream:
        return not any(line.strip() for line in stream)


def _unwanted_kinds(path: str) -> set[Kind]:
    content = Path(path).read_bytes()
    try:
        try:
            parameters = json.loads(content)
        except ValueError:
            parameters = yaml.safe_load(content)
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise FileError(path, "this is neither JSON nor YAML") from error
    if not isinstance(parameters, dict | None):
        raise FileError(path, "this is not a JSON or YAML mapping of keys to values")
    return {
        kind for kind, key in _SWITCHES.items() if (parameters or {}).get(key) in (False, "false")
    }
