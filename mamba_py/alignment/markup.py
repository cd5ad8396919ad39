"""Writing XML, as the Alignment format and OWL both need it."""

import re
from urllib.parse import quote

from mamba_py.patterns import lazy_pattern

_SPECIAL = re.compile('[&<>"\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]')
_FORBIDDEN = lazy_pattern("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}

XML_DECLARATION = '<?xml version="1.0" encoding="utf-8"?>\n'


def escape(text: str) -> str:
    """Text for an element or attribute, on one line.

    The few characters that XML cannot hold even when escaped are percent-encoded.
    """
    return _SPECIAL.sub(_escaped, text)


def _escaped(found: re.Match[str]) -> str:
    if _FORBIDDEN.match(found[0]):
        return quote(found[0], errors="surrogatepass")
    return _ENTITIES.get(found[0]) or f"&#{ord(found[0])};"
