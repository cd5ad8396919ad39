"""The metadata that a curator gives for her mapping set, checked against SSSOM."""

import re
import warnings
from collections.abc import Callable, Mapping
from datetime import date
from difflib import get_close_matches
from os import PathLike
from typing import TypeAlias

from mamba_py.alignment.authorship import without_marks
from mamba_py.alignment.prefixes import BUILT_IN_PREFIXES, PREFIX, USUAL_PREFIXES, PrefixMap
from mamba_py.alignment.sssom_records import MULTI_VALUED, WEB_ADDRESSES
from mamba_py.alignment.sssom_slots import ALL_ENTITY_TYPES, ENTITY_SLOT, SET_SLOTS
from mamba_py.alignment.sssom_table import is_full_iri, is_sssom_header, key_lines, parse_yaml
from mamba_py.credentials import without_credentials
from mamba_py.errors import FileError, MambaError, MambaWarning, OptionError
from mamba_py.sources import read_source
from mamba_py.tables import decode

MetadataInput: TypeAlias = Mapping[str, object] | str | PathLike[str]

_CHOICES = {
    "sssom_version": ("1.0", "1.1"),
    **dict.fromkeys(("subject_type", "object_type", "predicate_type"), ALL_ENTITY_TYPES),
}
_EXAMPLES = {"license": "https://creativecommons.org/licenses/by/4.0/"}
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_LAYOUT = re.compile(r"^[-\t\xa0 ]+|(?<=:)[\t\xa0]", re.MULTILINE)
"""Where YAML wants spaces, and an editor or a web page gives tabs or no-break spaces."""


class _Invalid(Exception):
    """A value that SSSOM does not allow."""


def read_metadata(given: MetadataInput) -> dict[str, object]:
    """The slots of a YAML file or a mapping. Each prefix that they use is in the `curie_map`."""
    if isinstance(given, Mapping):
        plain = {key: _as_texts(value) for key, value in given.items()}
        return _checked(plain, "metadata", lambda _, cause: OptionError(f"metadata: {cause}"))
    file = without_credentials(given)
    text = _LAYOUT.sub(_as_spaces, decode(read_source(given), file))
    if any(is_sssom_header(line.split("\t")) for line in text.splitlines()):
        raise FileError(file, "it is a mapping set; copy its # lines to a YAML file, without the #")
    metadata, lines = parse_yaml(text, file), key_lines(text, file)
    if not metadata:
        raise FileError(file, "it holds no metadata: write 'key: value' lines, with no # before")
    return _checked(metadata, file, lambda key, cause: FileError(file, cause, lines.get(key)))


def _as_spaces(layout: re.Match[str]) -> str:
    return layout[0].replace("\xa0", " ").expandtabs(2)


def _checked(
    metadata: Mapping[str, object], origin: str, error: Callable[[str, str], MambaError]
) -> dict[str, object]:
    checked: dict[str, object] = {}
    # A template leaves blank what does not apply.
    filled = {key: value for key, value in without_marks(metadata).items() if value}
    key = "curie_map"
    try:
        curie_map = _curie_map(filled.pop(key, {}))
        key = "extension_definitions"
        extensions = _extensions(filled.get(key, []), curie_map)
        for key, value in filled.items():
            if key in SET_SLOTS:
                checked[key] = _slot(key, value, curie_map)
                continue
            if key != "extension_definitions" and key not in extensions:
                _refuse_a_slip(key)
                message = f"{origin}: {key} is no slot of a SSSOM set, so other tools may drop it"
                warnings.warn(message, MambaWarning, stacklevel=2)
            checked[key] = value
    except _Invalid as invalid:
        raise error(key, str(invalid)) from None
    return ({"curie_map": curie_map} if curie_map else {}) | checked


def _refuse_a_slip(key: str) -> None:
    if key == "mappings":
        raise _Invalid("mappings are no metadata; give a curator's rows with --decisions")
    known = (*SET_SLOTS, "curie_map", "extension_definitions")
    if near := get_close_matches(key.lower(), known, 1, 0.85):
        raise _Invalid(f"SSSOM has no slot {key[:60]}; did you mean {near[0]}?")


def _curie_map(given: object) -> dict[str, str]:
    if not isinstance(given, dict) or not all(isinstance(iri, str) for iri in given.values()):
        raise _Invalid("the curie_map must have one indented 'prefix: IRI' on each line")
    by_namespace: dict[str, str] = {}
    for prefix, iri in given.items():
        if not PREFIX.fullmatch(prefix):
            raise _Invalid(f"{prefix[:40]!r} in the curie_map cannot be a prefix")
        if not is_full_iri(iri):
            raise _Invalid(f"the prefix {prefix} must stand for an IRI, not {iri[:60]!r}")
        if BUILT_IN_PREFIXES.get(prefix, iri) != iri:
            raise _Invalid(f"SSSOM reserves the prefix {prefix} for {BUILT_IN_PREFIXES[prefix]}")
        if by_namespace.setdefault(iri, prefix) != prefix:
            raise _Invalid(f"the prefixes {by_namespace[iri]} and {prefix} stand for one IRI")
    return dict(given)


def _extensions(given: object, curie_map: dict[str, str]) -> set[str]:
    """The names of the slots that the set defines for itself."""
    if not isinstance(given, list) or not all(
        isinstance(each, dict) and isinstance(each.get("slot_name"), str) for each in given
    ):
        raise _Invalid("extension_definitions must be a list, each entry with a slot_name")
    for each in given:
        for key in each.keys() & {"property", "type_hint"}:
            each[key] = _reference(key, str(each[key]), curie_map)
    return {each["slot_name"] for each in given}


def _slot(slot: str, given: object, curie_map: dict[str, str]) -> str | list[str]:
    values = given if isinstance(given, list) and slot in MULTI_VALUED else [given]
    texts = [value.strip() for value in values if isinstance(value, str)]
    if len(texts) < len(values):
        wanted = "a text or a list of texts" if slot in MULTI_VALUED else "one text"
        raise _Invalid(f"{slot} must be {wanted}; put a text with ': ' or brackets in quotes")
    texts = [_value(slot, text, curie_map) for text in texts if text]
    return texts if slot in MULTI_VALUED else "".join(texts)


def _value(slot: str, text: str, curie_map: dict[str, str]) -> str:
    if slot in WEB_ADDRESSES:
        is_valid = is_full_iri(text) and len(text.split()) == 1
        wanted = f"a full IRI, such as {_EXAMPLES.get(slot, 'https://example.org/a')}"
    elif ENTITY_SLOT.fullmatch(slot):
        return _reference(slot, text, curie_map)
    elif slot.endswith("_date"):
        is_valid, wanted = _is_date(text), "a date, such as 2024-01-31"
    elif slot == "mapping_set_confidence":
        is_valid = bool(re.fullmatch(r"0?\.\d+|0|1(?:\.0*)?", text))
        wanted = "a number from 0 to 1"
    elif slot in _CHOICES:
        is_valid, wanted = text in _CHOICES[slot], f"one of {', '.join(_CHOICES[slot])}"
    else:
        return text
    if not is_valid:
        raise _Invalid(f"{slot} must be {wanted}, not {text[:60]!r}")
    return text


def _reference(slot: str, text: str, curie_map: dict[str, str]) -> str:
    """As a CURIE, whose prefix `curie_map` gains if it can be known."""
    known = curie_map | BUILT_IN_PREFIXES
    prefix, colon, local = text.partition(":")
    if not colon or len(text.split()) > 1:
        hint = "; a name belongs in creator_label" * (slot == "creator_id")
        raise _Invalid(f"{slot} must be a CURIE or an IRI, not {text[:60]!r}{hint}")
    if prefix in known and not local.startswith("//"):
        return text
    if not is_full_iri(text):
        usual = {name.lower(): iri for name, iri in USUAL_PREFIXES.items()}
        if prefix.lower() not in usual:
            raise _Invalid(f"{slot} has the prefix {prefix[:40]!r}, which is not in the curie_map")
        text = usual[prefix.lower()] + local
    prefixes = PrefixMap(known, USUAL_PREFIXES)
    curie = prefixes.compress(text)
    curie_map |= {prefix: iri for prefix, iri in prefixes.declared.items() if prefix not in known}
    return curie


def _is_date(text: str) -> bool:
    try:
        return bool(_DATE.fullmatch(text) and date.fromisoformat(text))
    except ValueError:
        return False


def _as_texts(value: object) -> object:
    """As YAML is read here, where every scalar is a text."""
    if isinstance(value, Mapping):
        return {str(key): _as_texts(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_as_texts, value))
    return "" if value is None else str(value)
