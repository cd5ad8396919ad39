"""The HTTP interface: MELT's one request, and those that the page makes."""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import quote

from fastapi import APIRouter, Depends, FastAPI, Query, Request
from fastapi.responses import FileResponse, JSONResponse, PlainTextResponse, Response
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel, ValidationError
from starlette.concurrency import run_in_threadpool

from mamba_py.alignment.formats import serialise
from mamba_py.errors import MambaError
from mamba_py.matching.decisions import Subject
from mamba_py.web.guard import Guard
from mamba_py.web.limits import RequestError
from mamba_py.web.match_service import MatchService
from mamba_py.web.review import Review
from mamba_py.web.snapshot import Show, Topic, Verdict, View
from mamba_py.web.uploads import limited_body

_STATIC = Path(__file__).parent / "static"
_NO_PAGE = (
    "mamba-py answers POST /match here. For the review page, run: mamba-py serve SOURCE TARGET\n"
)


class _Change(BaseModel):
    subject: Subject
    source: str
    target: str
    previous: Verdict | None
    verdict: Verdict | None
    relation: str = "="


def _topic(
    subject: Subject = Subject.ENTITIES, source: str = "", target: str = "", relation: str = "="
) -> Topic:
    return Topic(subject, source, target, relation)


_Named = Annotated[Topic, Depends(_topic)]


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
        app.include_router(_review_routes(review), prefix="/api")
    else:
        app.add_route("/", lambda _: PlainTextResponse(_NO_PAGE))
    return Guard(app, hosts)


async def _refusal(_: Request, error: Exception) -> Response:
    status = error.status if isinstance(error, RequestError) else 422
    return PlainTextResponse(f"{error}\n".encode(errors="replace"), status)


def _review_routes(review: Review) -> APIRouter:
    router = APIRouter()

    @router.get("/state")
    def state() -> Response:
        return JSONResponse(review.state())

    @router.get("/rows")
    def rows(
        kept: _Named,
        view: View = "pairs",
        show: Show = "open",
        search: str = "",
        at: int = 0,
        size: Annotated[int, Query(ge=1, le=1000)] = 50,
    ) -> Response:
        with review.current() as snapshot:
            is_given = kept.source or kept.target
            page = snapshot.page(view, show, search, at, size, kept if is_given else None)
            return JSONResponse(page)

    @router.get("/detail")
    def detail(topic: _Named) -> Response:
        with review.current() as snapshot:
            return JSONResponse(snapshot.detail(snapshot.known(topic) or topic))

    @router.get("/why")
    def why(topic: _Named) -> Response:
        with review.current() as snapshot:
            return JSONResponse(snapshot.why(topic))

    @router.get("/choices")
    def choices(side: Literal["source", "target"], subject: Subject, text: str) -> Response:
        with review.current() as snapshot:
            catalogue = snapshot.catalogues[side == "target"]
        is_entity = subject is Subject.ENTITIES
        return JSONResponse((catalogue.entities_like if is_entity else catalogue.words_like)(text))

    @router.post("/decision")
    async def decision(request: Request) -> Response:
        body = b"".join([chunk async for chunk in limited_body(request, 1)])
        try:
            change = _Change.model_validate_json(body)
        except ValidationError as error:
            fields = ", ".join(k for k, f in _Change.model_fields.items() if f.is_required())
            raise RequestError(400, f"a decision is a JSON object with {fields}") from error
        topic = Topic(change.subject, change.source, change.target, change.relation)
        return JSONResponse(
            await run_in_threadpool(review.decide, topic, change.previous, change.verdict)
        )

    @router.get("/export/{extension}")
    def export(extension: str) -> Response:
        with review.current(sound=True) as snapshot:
            content = serialise(snapshot.result.alignment, extension)
        name = quote(f"{'-'.join(review.names)}.{extension}", safe="")
        disposition = {"Content-Disposition": f"attachment; filename*=UTF-8''{name}"}
        return Response(content, headers=disposition, media_type="application/octet-stream")

    return router
