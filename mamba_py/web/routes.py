"""The HTTP interface: MELT's one request, and the review page."""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.responses import FileResponse, JSONResponse, PlainTextResponse, Response
from fastapi.staticfiles import StaticFiles

from mamba_py.errors import MambaError
from mamba_py.web.guard import Guard
from mamba_py.web.limits import RequestError
from mamba_py.web.match_service import MatchService
from mamba_py.web.questions import QuestionError
from mamba_py.web.review import Review
from mamba_py.web.review_routes import review_routes

_STATIC = Path(__file__).parent / "static"
_NO_PAGE = (
    "mamba-py answers POST /match here. For the review page, run: mamba-py serve SOURCE TARGET\n"
)


def application(matches: MatchService, review: Review | None, hosts: Iterable[str]) -> Guard:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        await matches.close()

    # FastAPI's own pages would load scripts from another site.
    app = FastAPI(openapi_url=None, lifespan=lifespan)
    app.add_exception_handler(MambaError, _refusal)
    app.add_route("/match", matches.answer, methods=["POST"])
    if review:
        app.add_route("/", lambda _: FileResponse(_STATIC / "index.html"))
        app.mount("/static", StaticFiles(directory=_STATIC))
        app.include_router(review_routes(review), prefix="/api")
    else:
        app.add_route("/", lambda _: PlainTextResponse(_NO_PAGE))
    return Guard(app, hosts)


async def _refusal(_: Request, error: Exception) -> Response:
    if isinstance(error, QuestionError):
        return JSONResponse({"cause": str(error), **error.question}, error.status)
    status = error.status if isinstance(error, RequestError) else 422
    return PlainTextResponse(f"{error}\n".encode(errors="replace"), status)
