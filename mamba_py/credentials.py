"""URLs as they may be shown or stored. Only a request to its server carries a URL whole."""

import os
import re
from urllib.parse import unquote

_URL = re.compile(
    r"""
    (?P<scheme> [a-z][a-z0-9+.-]+:// | https?:/ )
    # People paste passwords with / ? or # in them, which are told from a port by their letters.
    (?: (?P<login> [^/?\#]* | [^/?\#:@\[]*:(?!\d*[/?\#]).*? ) @ )?
    (?P<address> [^?\#]* )
    (?: \? (?P<query> [^\#]* ) )?
    """,
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)
_CREDENTIAL_NAME = re.compile(
    r"key|token|secret|passw|auth|credential|signature|session|expires|^(sig|jwt|pwd?)$|^x-",
    re.IGNORECASE,
)
_HIDDEN_QUERY = re.compile(r"hidden-[0-9a-f]{8}")


def without_credentials(location: str | os.PathLike[str]) -> str:
    """A URL without its login, query and fragment. A path is returned as it is.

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
        from hashlib import sha256

        query = f"hidden-{sha256(query.encode(errors='replace')).hexdigest()[:8]}"
    return url["scheme"] + url["address"] + (query and f"?{query}")


def split_login(url: str) -> tuple[str, str | None]:
    """The URL without its login, and that as `user:password` if there is one."""
    found = _URL.match(url)
    if not found or found["login"] is None:
        return url, None
    user, _, password = found["login"].partition(":")
    return found["scheme"] + url[found.start("address") :], unquote(f"{user}:{password}")
