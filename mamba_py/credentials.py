"""URLs as they may be shown or stored. Only a request to its server carries a URL whole."""

import os
import re
from urllib.parse import unquote

from mamba_py.patterns import lazy_pattern

_URL = lazy_pattern(
    r"""
    (?P<scheme> [a-z][a-z0-9+.-]+:// | https?:/ )
    # People paste passwords with / ? or # in them, which are told from a port by their letters.
    (?: (?P<login> [^/?\#]* | [^/?\#:@\[]*:(?!\d*[/?\#]).*? ) @ )?
    (?P<address> [^?\#]* )
    (?: \? (?P<query> [^\#]* ) )?
    """,
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)
_CREDENTIAL_NAME = lazy_pattern(
    r"key|token|secret|passw|auth|credential|signature|session|expires|^(sig|jwt|pwd?)$|^x-",
    re.IGNORECASE,
)
_HIDDEN = "hidden"
_HIDDEN_QUERY = lazy_pattern(rf"{_HIDDEN}-[0-9a-f]{{8}}")
# Stricter than for a query, since a path may well be about authors, keywords or sessions.
_PATH_CREDENTIAL_NAME = lazy_pattern(
    r"(?:api|access|auth|private|secret|share)?[_-]?(?:key|token)|secret|passw(?:or)?d|auth|jwt|sig"
    r"|\w*sess(?:ion)?_?id",
    re.IGNORECASE,
)
_PATH_PARAMETER = lazy_pattern(r";([^;=/]*)=[^;/]*")
_EXTENSIONS = lazy_pattern(r"(?:\.[a-z][a-z0-9]{1,5}){0,2}$")
_COMMIT = lazy_pattern(r"[0-9a-f]{40}")
_UUID = lazy_pattern(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
_LONG_RUN = lazy_pattern(r"[A-Za-z0-9]{16,}")
_WORD_OR_NUMBER = lazy_pattern(r"[A-Z]?[a-z]+|[A-Z]+|\d+")


def without_credentials(location: str | os.PathLike[str]) -> str:
    """A URL without its login, query, fragment and path secrets. A file's path stays as it is.

    Any parameter may be a secret, but it may also say which document is meant. So a digest stands
    for the query. Parameters named like credentials stay out of it: a new key renames nothing.

    >>> without_credentials("https://me:secret@example.org/go.owl?apikey=secret#secret")
    'https://example.org/go.owl'
    """
    name = os.fspath(location)
    if not (url := _URL.match(name)):
        return name
    query = "&".join(
        parameter
        for parameter in (url["query"] or "").split("&")
        if parameter and not _CREDENTIAL_NAME.search(parameter.partition("=")[0])
    )
    if query and not _HIDDEN_QUERY.fullmatch(query):
        query = _stand_in(query)
    address = url["address"] if url["scheme"].lower() == "file://" else _hidden(url["address"])
    return url["scheme"] + address + (query and f"?{query}")


def with_path_secrets(url: str, referrer: str) -> str:
    """For a request: `url`, with what was hidden in the folders that it shares with `referrer`."""
    steps = url.split("/")
    folders = zip(referrer.split("/"), without_credentials(referrer).split("/")[:-1], strict=False)
    for at, (real, shown) in enumerate(folders):
        if at >= len(steps) or steps[at] != shown:
            break
        steps[at] = real
    return "/".join(steps)


def as_base(url: str) -> str:
    """The URL against which a document's links are followed. Only its path keeps its secrets."""
    found = _URL.match(url)
    if not found:
        return url
    _, mark, query = without_credentials(url).partition("?")
    return found["scheme"] + found["address"] + mark + query


def split_login(url: str) -> tuple[str, str | None]:
    """The URL without its login, and that as `user:password` if there is one."""
    found = _URL.match(url)
    if not found or found["login"] is None:
        return url, None
    user, _, password = found["login"].partition(":")
    return found["scheme"] + url[found.start("address") :], unquote(f"{user}:{password}")


def _hidden(address: str) -> str:
    """The host and path, less what is named as a secret or looks like one."""
    host, *steps = address.split("/")
    shown = [host]
    for given in steps:
        step = _PATH_PARAMETER.sub(lambda p: "" if _CREDENTIAL_NAME.search(p[1]) else p[0], given)
        stem = _EXTENSIONS.sub("", step, count=1)
        name, equals, _ = step.partition("=")
        if equals and _PATH_CREDENTIAL_NAME.fullmatch(name):
            step = f"{name}={_HIDDEN}"
        elif step and step == stem and _PATH_CREDENTIAL_NAME.fullmatch(shown[-1]):
            step = _HIDDEN
        elif _looks_random(stem):
            step = _stand_in(stem) + step.removeprefix(stem)
        shown.append(step)
    return "/".join(shown)


def _looks_random(text: str) -> bool:
    """A key changes between digits, capitals and small letters far more often than a name does."""
    runs = (run for run in _LONG_RUN.findall(text) if not _COMMIT.fullmatch(run))
    is_choppy = any(3.5 * len(_WORD_OR_NUMBER.findall(run)) > len(run) for run in runs)
    return is_choppy or _UUID.search(text) is not None


def _stand_in(text: str) -> str:
    """It still tells documents apart."""
    from hashlib import sha256

    return f"{_HIDDEN}-{sha256(text.encode(errors='replace')).hexdigest()[:8]}"
