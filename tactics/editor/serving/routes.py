"""The page's files, its calls, its uploads and the reports that it has written."""

from concurrent.futures import Future
from importlib.resources import files
from io import BytesIO
from pathlib import PurePath
from tempfile import TemporaryFile
from typing import IO, Any

import msgspec
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route

from tactics.editor.desk import Desk, Outdated
from tactics.editor.files import uploads
from tactics.editor.serving.calls import CALLS, Call
from tactics.formats.parsing import limits
from tactics.formats.parsing.errors import InputError, Where
from tactics.report.html.replay_page import VIEWER
from tactics.report.html.shell import asset
from tactics.report.maps.style import MAP_CSS

_CALL_BYTES = 6 * limits.FILE_CHARACTERS  # a whole text, with every character escaped
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_SHARED_SCRIPTS = ("shell.js", *VIEWER, "shades.js", "ways.js")
_SHARED_STYLES = ("shell.css", "stage.css", "replay.css", "report.css")


def application(desk: Desk, token: str) -> Starlette:
    page = {
        file.name: file.read_text("utf-8") for file in (files("tactics.editor") / "page").iterdir()
    }
    page["shared.js"] = "\n".join(map(asset, _SHARED_SCRIPTS))
    page["shared.css"] = "\n".join([MAP_CSS, *map(asset, _SHARED_STYLES)])

    def part(request: Request) -> Response:
        name = request.path_params.get("name", "index.html")
        if name not in page:
            raise HTTPException(404)
        return Response(page[name], media_type=_TYPES[PurePath(name).suffix])

    def report(request: Request) -> Response:
        path = desk.table.reports.get(request.path_params["name"])
        if path is None or path.is_symlink() or not path.is_file():
            raise HTTPException(404)
        # It has a policy of its own, and must not share the editor's origin.
        return FileResponse(path, headers={"Content-Security-Policy": "sandbox allow-scripts"})

    async def call(request: Request) -> Response:
        if (kind := CALLS.get(request.path_params["name"])) is None:
            raise HTTPException(404)
        body = BytesIO()
        await _receive(request, body, _CALL_BYTES, Where("The request"))
        try:
            asked = msgspec.json.decode(body.getbuffer(), type=kind)
        except (ValueError, RecursionError) as error:
            Where("The request").refuse(str(error))
        return await run_in_threadpool(_answered, desk, asked)

    async def upload(request: Request) -> Response:
        name, kind = (request.query_params.get(key, "") for key in ("name", "kind"))
        most = uploads.most_bytes(desk.folder.file(name).name, kind)
        try:
            with TemporaryFile(dir=desk.folder.home) as content:
                await _receive(request, content, most, Where(name))
                return await run_in_threadpool(_stored, desk, name, kind, content)
        except OSError as error:
            Where(name).refuse(f"cannot be written: {error.strerror}")

    routes = [
        Route("/", part),
        Route("/{name}", part),
        Route("/reports/{name}", report),
        Route("/upload/", upload, methods=["POST"]),
        Route("/call/{name}", call, methods=["POST"]),
    ]
    return Starlette(
        routes=[Mount(f"/{token}", routes=routes)],
        exception_handlers={InputError: _refusal, ClientDisconnect: _refusal},
    )


async def _receive(request: Request, into: IO[bytes], most: int, where: Where) -> None:
    """A stated length is believed only if it is too great."""
    size, stated = 0, int(request.headers.get("content-length", 0))
    if stated <= most:
        async for block in request.stream():
            if (size := size + into.write(block)) > most:
                break
    if max(size, stated) > most:
        where.refuse(f"is larger than the limit of {most:,} bytes")


def _answered(desk: Desk, asked: Call) -> Response:
    """The news goes with a refusal too, since a refusal may be due to it."""
    status, said = 200, dict[str, Any]()
    try:
        with desk.held():
            said["answer"] = asked.answer(desk)
        if isinstance(said["answer"], Future):
            said["answer"] = said["answer"].result()
    except InputError as error:
        status, said = 409 if isinstance(error, Outdated) else 400, {"refusal": str(error)}
    with desk.held():
        return _json(said | desk.news(asked.seen), status)


def _stored(desk: Desk, name: str, kind: str, content: IO[bytes]) -> Response:
    with desk.held(), desk.folder.in_use():
        return _json({"answer": uploads.received(desk.folder, name, kind, content)})


def _refusal(_request: Request, error: Exception) -> Response:
    return _json({"refusal": str(error)}, 400)


def _json(value: Any, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")
