"""Starting the server."""

import asyncio
import ipaddress
import logging
import os
import re
import socket
import warnings
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Unpack
from urllib.parse import unquote

from mamba_py.aligner import align
from mamba_py.credentials import without_credentials
from mamba_py.errors import FileError, MambaError, MambaWarning, MissingExtraError
from mamba_py.files import check_not_an_input, check_writable
from mamba_py.matching.decisions import NO_DECISIONS, Decisions
from mamba_py.matching.rules import load_rules
from mamba_py.ontology.reader import OntologyInput
from mamba_py.options import Options, already_read, check_options
from mamba_py.sources import local_path
from mamba_py.web.limits import DEFAULT_HOST, DEFAULT_PORT, ServiceLimits

if TYPE_CHECKING:
    from mamba_py.web.review import Review

_DEFAULT_LIMITS = ServiceLimits()
_GRACE_SECONDS = 2


def serve(
    source: OntologyInput | None = None,
    target: OntologyInput | None = None,
    *,
    host: str = DEFAULT_HOST,
    port: int = DEFAULT_PORT,
    allowed_hosts: Iterable[str] = (),
    limits: ServiceLimits = _DEFAULT_LIMITS,
    announce: Callable[[str], None] = print,
    **options: Unpack[Options],
) -> None:
    """Answer MELT's `POST /match` until interrupted; with two ontologies, serve their review too.

    For a review, `decisions` is the file that keeps them, and need not exist yet. Without one,
    they bind every match. Port 0 takes a free port. `announce` is told the address and the file.
    """
    if (source is None) != (target is None):
        raise MambaError("give both SOURCE and TARGET to review them, or neither")
    try:
        import uvicorn

        from mamba_py.web.match_service import MatchService
        from mamba_py.web.routes import application
    except ModuleNotFoundError as error:
        raise MissingExtraError("serving", "web") from error

    # Bad rules or a taken port should not wait for the ontologies to load.
    options["rules"] = load_rules(options.get("rules", "default"))
    with _bound(host, port) as listener:
        review = None
        # The review page makes its decisions file if there is none yet.
        options |= already_read(check_options(options | Options(decisions=NO_DECISIONS)))
        if source is not None and target is not None:
            review = _open_review(source, target, options, announce)
            # These are about the pair under review, and not about what MELT sends.
            options |= Options(decisions=NO_DECISIONS, suggestions=())
        options["decisions"] = check_options(options).decisions
        # MELT is answered in the Alignment format, which has no place for it.
        options.pop("metadata", None)
        app = application(MatchService(options, limits), review, (host, *allowed_hosts))
        config = uvicorn.Config(
            app,
            log_config=None,
            access_log=False,
            proxy_headers=False,
            lifespan="on",
            ws="none",
            timeout_graceful_shutdown=_GRACE_SECONDS,
        )
        url = _url(listener)
        announce(f"Review at {url}/" if review else f"Answering POST {url}/match")
        logging.getLogger("uvicorn.error").addFilter(_is_no_cancellation)
        uvicorn.Server(config).run([listener])


def _is_no_cancellation(record: logging.LogRecord) -> bool:
    """A request that the server's end cuts short deserves no traceback."""
    return not (record.exc_info and isinstance(record.exc_info[1], asyncio.CancelledError))


def _open_review(
    source: OntologyInput, target: OntologyInput, options: Options, announce: Callable[[str], None]
) -> "Review":
    from mamba_py.curation.decision_file import DecisionFile
    from mamba_py.web.pair_file import ENDING, PairFile
    from mamba_py.web.review import Review

    names = _name(source, "source"), _name(target, "target")
    stem = "-".join(names)
    given = options.get("decisions", stem + ENDING)
    if isinstance(given, Decisions):
        raise MambaError("a review writes its decisions, so `decisions` must name a file")
    if (path := local_path(given)) is None:
        raise FileError(given, "a review writes its decisions, so this must be a local file")
    check_writable(path)
    check_not_an_input(path, (o for o in (source, target) if isinstance(o, str | os.PathLike)))
    # A faulty file should not wait for the ontologies to load.
    decisions = DecisionFile(path).read() if "decisions" in options else NO_DECISIONS
    bound: Options = {**options, "decisions": decisions}
    result = align(source, target, **bound)
    if "decisions" in options:
        file = DecisionFile(
            path, (result.symbols.source.ontology.iri, result.symbols.target.ontology.iri)
        )
    else:
        file = PairFile(stem, result.task, announce)
        if decisions := file.read():
            result = result.resolve(decisions)
    announce(f"Decisions are saved to {file.path.absolute()} ({len(decisions)} so far)")
    return Review(result, file, names)


def _name(ontology: OntologyInput, role: str) -> str:
    if not isinstance(ontology, str | os.PathLike):
        return role
    file = Path(unquote(without_credentials(ontology)).removesuffix(".gz"))
    return re.sub(r"[^\w.-]+", "_", file.stem)[:50].strip("._") or role


def _bound(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host.strip("[]"), port), family=family)
    except (OSError, OverflowError, TypeError) as error:
        cause = re.sub(r" \(while .*", "", getattr(error, "strerror", None) or str(error))
        raise MambaError(f"cannot listen on {host}, port {port}: {cause}") from error
    # Connections inherit this. Without it, an answer's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if not ipaddress.ip_address(listener.getsockname()[0]).is_loopback:
        message = (
            f"listening on {host} with no password: whoever can reach it can use it. Clients "
            "must call it localhost, by its address, or by a name given with --allow-host"
        )
        warnings.warn(message, MambaWarning, stacklevel=3)
    return listener


def _url(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    if ipaddress.ip_address(host).is_unspecified:
        host = "localhost"
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
