"""The requests that the review page makes."""

from typing import Annotated, Literal, TypeVar
from urllib.parse import quote

from fastapi import APIRouter, Depends, Query, Request
from fastapi.responses import JSONResponse, Response
from pydantic import TypeAdapter, ValidationError
from starlette.concurrency import run_in_threadpool

from mamba_py.alignment.formats import serialise
from mamba_py.matching.decisions import Subject
from mamba_py.web import details, listing
from mamba_py.web.limits import RequestError
from mamba_py.web.review import Review
from mamba_py.web.steps import Step
from mamba_py.web.topics import Topic, Verdict
from mamba_py.web.uploads import limited_body

_BODY_MIB = 64
"""One step may accept every correspondence of two large ontologies."""
_STEP, _TOPICS = TypeAdapter(Step), TypeAdapter(list[Topic])
_Body = TypeVar("_Body")


def _topic(
    subject: Subject = Subject.ENTITIES, source: str = "", target: str = "", relation: str = "="
) -> Topic:
    return Topic(subject, source, target, relation)


_Named = Annotated[Topic, Depends(_topic)]


def review_routes(review: Review) -> APIRouter:
    router = APIRouter()
    _add_reading(router, review)
    _add_writing(router, review)
    return router


def _add_reading(router: APIRouter, review: Review) -> None:
    @router.get("/state")
    def state() -> Response:
        return JSONResponse(review.state())

    @router.get("/rows")
    def rows(
        kept: _Named,
        view: listing.View = "pairs",
        show: listing.Show = "open",
        search: str = "",
        at: int = 0,
        size: Annotated[int, Query(ge=1, le=1000)] = 50,
    ) -> Response:
        with review.current() as snapshot:
            topic = (snapshot.known(kept) or kept) if kept.ends else None
            return JSONResponse(listing.page(snapshot, view, show, search, at, size, topic))

    @router.get("/undecided")
    def undecided() -> Response:
        with review.current() as snapshot:
            return JSONResponse(listing.undecided_correspondences(snapshot))

    @router.get("/detail")
    def detail(topic: _Named) -> Response:
        with review.current() as snapshot:
            return JSONResponse(details.detail(snapshot, snapshot.known(topic) or topic))

    @router.get("/why")
    def why(topic: _Named) -> Response:
        with review.current() as snapshot:
            return JSONResponse(snapshot.why(topic))

    @router.get("/preview")
    def preview(topic: _Named, verdict: Verdict) -> Response:
        return JSONResponse(review.preview(topic, verdict))

    @router.get("/choices")
    def choices(side: Literal["source", "target"], subject: Subject, text: str) -> Response:
        is_target = side == "target"
        with review.current() as snapshot:
            word = snapshot.known(Topic.alone(is_target, text)._replace(subject=Subject.MODIFIER))
        catalogue = snapshot.catalogues[is_target]
        if subject is Subject.ENTITIES:
            return JSONResponse(catalogue.entities_like(text))
        return JSONResponse(catalogue.words_like(text, word.ends[0][1] if word else None))

    @router.get("/vanished")
    def vanished() -> Response:
        return JSONResponse(review.vanished())

    @router.get("/export/{extension}")
    def export(extension: str) -> Response:
        with review.current(sound=True) as snapshot:
            content = serialise(snapshot.result.alignment, extension)
        name = quote(f"{'-'.join(review.names)}.{extension}", safe="")
        disposition = {"Content-Disposition": f"attachment; filename*=UTF-8''{name}"}
        return Response(content, headers=disposition, media_type="application/octet-stream")


def _add_writing(router: APIRouter, review: Review) -> None:
    @router.post("/decision")
    async def decision(request: Request) -> Response:
        step = await _body(request, _STEP)
        if not step.changes:
            raise RequestError(400, "a step needs at least one change")
        return JSONResponse(await run_in_threadpool(review.take, step))

    @router.post("/dismiss")
    async def dismiss(request: Request) -> Response:
        return JSONResponse(await run_in_threadpool(review.dismiss, await _body(request, _TOPICS)))


async def _body(request: Request, shape: TypeAdapter[_Body]) -> _Body:
    body = b"".join([chunk async for chunk in limited_body(request, _BODY_MIB)])
    try:
        return shape.validate_json(body)
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"])) or "the body"
        raise RequestError(400, f"{place}: {fault['msg']}") from error
