"""Where the server listens, and how much a match may take. Cheap to import."""

from dataclasses import dataclass

from mamba_py.errors import MambaError

DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 8080
MEBIBYTE = 1 << 20


@dataclass(frozen=True)
class ServiceLimits:
    """What `POST /match` grants."""

    upload_mib: int = 256
    """For one request as it is sent, and for each gzipped file in it once unpacked."""
    memory_mib: int = 8192
    """The address space of one match, where the platform can cap it."""
    jobs: int = 2
    """Matches that run at once."""
    waiting: int = 16
    """Further requests that may upload or wait for their turn."""
    reading_seconds: float = 900.0
    """How long a match may take beyond the solver's time limit."""


class RequestError(MambaError):
    """A request is refused, with this HTTP status."""

    def __init__(self, status: int, cause: str) -> None:
        super().__init__(cause)
        self.status = status
