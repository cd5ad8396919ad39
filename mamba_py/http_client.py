"""Asking a web server for a file, with a login if the URL has one, and within limits on time."""

import time
from base64 import b64encode
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from http.client import HTTPException, HTTPResponse
from urllib import request
from urllib.error import HTTPError
from urllib.parse import quote, urlsplit

from mamba_py.credentials import split_login
from mamba_py.errors import FileError

TIMEOUT = 30.0
"""Seconds that a server may stay silent, or below `MIN_BYTES_PER_SECOND`."""
MIN_BYTES_PER_SECOND = 10_000


@contextmanager
def response_from(url: str, accept: str) -> Iterator[HTTPResponse]:
    """What goes wrong with the connection, within the block too, becomes a `FileError`."""

    class WebRedirects(request.HTTPRedirectHandler):
        def redirect_request(self, req, fp, code, msg, headers, newurl):  # type: ignore[no-untyped-def]
            fp.close()  # Or urllib reads the body of the redirect, however long.
            if not newurl.lower().startswith(("http://", "https://")):
                raise FileError(url, "the server redirects to an address that is not http(s)")
            return super().redirect_request(req, fp, code, msg, headers, split_login(newurl)[0])

    class Login(request.BaseHandler):
        def http_request(self, req: request.Request) -> request.Request:
            # A redirect may lead to another server, which must not learn the password.
            if login and urlsplit(req.full_url)[:2] == urlsplit(address)[:2]:
                basic = b64encode(login.encode()).decode()
                req.add_unredirected_header("Authorization", f"Basic {basic}")
            return req

        https_request = http_request

    address, login = split_login(url)
    address = quote(address, safe="%/:?#[]@!$&'()*+,;=")
    query = request.Request(address, headers={"Accept": accept, "User-Agent": "mamba-py"})
    try:
        with request.build_opener(WebRedirects, Login).open(query, timeout=TIMEOUT) as response:
            yield response
    except HTTPError as error:
        error.close()
        raise FileError(url, f"cannot be downloaded: HTTP status {error.code}") from error
    except OSError as error:
        reason = getattr(error, "reason", error)
        cause = getattr(reason, "strerror", None) or reason
        raise FileError(url, f"cannot be downloaded: {cause}") from error
    except HTTPException as error:
        raise FileError(url, "cannot be downloaded: the address or answer is not HTTP") from error


def keeping_pace(chunks: Iterable[bytes], url: str) -> Iterator[bytes]:
    """The socket's time-out alone would wait for ever on a server that drips."""
    deadline = time.monotonic() + TIMEOUT
    for chunk in chunks:
        deadline += len(chunk) / MIN_BYTES_PER_SECOND
        if time.monotonic() > deadline:
            raise FileError(url, "cannot be downloaded: the server is too slow")
        yield chunk
