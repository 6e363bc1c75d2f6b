"""What the server answers, and to whom: the page, its state and options, frames, sound and exports."""

import asyncio
import json
import re
import secrets
import shlex
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any
from urllib.parse import quote

from aiohttp import web
from aiohttp.typedefs import Handler

from knightcore.errors import InputError, unknown
from knightcore.preview.messages import Moment, Options, Problem, Sound
from knightcore.preview.session import Session, State
from knightcore.puzzles import values

FRAME_WAIT_SECONDS = 20
HEARTBEAT_SECONDS = 0.5

_PAGE = Path(__file__).with_name("page")
_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_LOOPBACK_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?")  # any port, for tunnels
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": (
        "default-src 'self'; media-src blob:; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Routes:
    """`program` is the words that start a command."""

    def __init__(self, session: Session, program: Sequence[str]) -> None:
        self._session, self._program = session, program
        launch = session.at_launch
        self._launch = {
            "id": secrets.token_hex(8),
            "name": launch.name_or_file,
            "place": Path(launch.name_or_file).absolute().as_posix(),
            "options": launch.options,
            "seconds": launch.playheads_seconds[0],
        }

    def application(self) -> web.Application:
        application = web.Application(middlewares=[_own_page_only, _refusing_bad_input])
        application.on_response_prepare.append(_add_headers)
        files = [file for file in _PAGE.iterdir() if file.suffix in _MEDIA_TYPES]
        application.add_routes(
            [
                *(web.get(f"/{file.name}".removesuffix("index.html"), _sender_of(file)) for file in files),
                web.get("/frame", self._frame),
                web.get("/sound", self._sound),
                web.get("/state", self._state),
                web.get("/states", self._states),
                web.put("/options", self._options),
                web.post("/export", self._start_export),
                web.delete("/export", self._cancel_export),
                web.get("/export", self._exported_file),
            ]
        )
        return application

    async def _frame(self, request: web.Request) -> web.Response:
        seconds = values.seconds(request.query["t"]) if "t" in request.query else None
        if "revision" not in request.query:  # a script, which will likely ask for this moment again
            self._session.playheads_seconds[None] = seconds
        return await self._answer(request, Moment(seconds), "image/png")

    async def _sound(self, request: web.Request) -> web.Response:
        return await self._answer(request, Sound(), "audio/wav")

    async def _answer(self, request: web.Request, question: Moment | Sound, media_type: str) -> web.Response:
        revision = values.whole_number(request.query["revision"]) if "revision" in request.query else None
        try:
            async with asyncio.timeout(FRAME_WAIT_SECONDS):
                reply = await self._session.answer(question, revision)
        except TimeoutError:
            state = self._session.state
            return _refusal(503, state.stall or Problem(state.solving_note or "The scene is still loading"))
        if reply is None:
            return _refusal(409, Problem(f"revision {revision} is not the current one"))
        if isinstance(reply, Problem):
            return _refusal(400 if reply.blame == "moment" else 500, reply)
        return web.Response(body=reply, content_type=media_type)

    async def _state(self, _: web.Request) -> web.Response:
        self._session.check()
        return web.json_response(self._described(self._session.state))

    async def _states(self, request: web.Request) -> web.WebSocketResponse:
        """Sends each new state, and hears where the page's playhead is."""
        socket, page = web.WebSocketResponse(compress=False), object()
        await socket.prepare(request)
        sending = asyncio.create_task(self._send_states(socket))
        try:
            async for message in socket:
                with suppress(InputError):
                    self._session.playheads_seconds[page] = values.seconds(str(message.data))
        finally:
            sending.cancel()
            self._session.playheads_seconds.pop(page, None)
        return socket

    async def _send_states(self, socket: web.WebSocketResponse) -> None:
        """Between states it sends null, by which the page knows that the server is not suspended."""
        state = None
        with suppress(ConnectionError):
            while True:
                try:
                    async with asyncio.timeout(HEARTBEAT_SECONDS):
                        state = await self._session.state_after(state)
                except TimeoutError:
                    await socket.send_json(None)
                else:
                    await socket.send_json(self._described(state))

    async def _options(self, request: web.Request) -> web.Response:
        sent, state = await _json_object(request), self._session.state
        while state.phase == "loading" and not state.controls:  # which say what may be sent
            state = await self._session.state_after(state)
        self._session.choose(self._allowed_options(sent))
        return await self._state(request)

    def _allowed_options(self, sent: dict[str, Any]) -> Options:
        """Only the command line can name a file. Whether the values make sense is for the worker to say."""
        controls = {control.name: control for control in self._session.state.controls}
        for name, value in sent.items():
            if any(
                each.get(name, ...) == value
                for each in (self._session.at_launch.options, self._session.state.options)
            ):
                continue
            if name not in controls:
                raise unknown("option", name, controls)
            control, texts = controls[name], value if isinstance(value, list) else [value]
            if not all(isinstance(text, str | bool) for text in texts):
                raise InputError(f"give --{name} as text")
            if control.names_file and not {*texts} <= dict(control.choices).keys():
                raise InputError(f"only the command line can name a file for --{name}")
        return sent

    async def _start_export(self, request: web.Request) -> web.Response:
        match {"seconds": 0, "replace": []} | await _json_object(request):
            case {"revision": int(revision), "name": str(name), "seconds": raw, "replace": list(names)}:
                seconds = values.seconds(str(raw))
                existing = self._session.start_export(revision, name, seconds, [*map(str, names)])
            case _:
                raise InputError("send the revision to export, and a name")
        if existing:
            title = f"{' and '.join(existing)} {'exists' if len(existing) == 1 else 'exist'} already."
            return web.json_response({"title": title, "existing": existing}, status=409)
        return await self._state(request)

    async def _cancel_export(self, request: web.Request) -> web.Response:
        if self._session.export:
            self._session.export.cancel()
        return await self._state(request)

    async def _exported_file(self, _: web.Request) -> web.StreamResponse:
        export = self._session.export
        if not (export and export.status.is_file):
            raise web.HTTPNotFound(text="No file has been exported.\n")
        disposition = f"attachment; filename*=UTF-8''{quote(export.path.name)}"
        return web.FileResponse(export.path, headers={"Content-Disposition": disposition})

    def _described(self, state: State) -> dict[str, object]:
        join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
        command = state.plan and join([*self._program, *state.plan.command_words])
        return asdict(state) | {"command": command, "launch": self._launch}


@web.middleware
async def _own_page_only(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Keeps other sites out. A page elsewhere can aim a browser at loopback, or point its own name there."""
    host = request.headers.get("Host", "").lower()
    if not _LOOPBACK_HOST.fullmatch(host):
        raise web.HTTPForbidden(text="The preview answers only to 127.0.0.1 and localhost.\n")
    is_own_origin = request.headers.get("Origin", f"http://{host}").lower() == f"http://{host}"
    # An image on another site sends no Origin. A link from there to the page itself is harmless.
    is_own_site = request.headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin")
    if not is_own_origin or not (is_own_site or request.path == "/"):
        raise web.HTTPForbidden(text="The preview answers only to its own page.\n")
    return await handler(request)


@web.middleware
async def _refusing_bad_input(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except InputError as error:
        return _refusal(400, Problem(str(error), blame="input"))


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)


async def _json_object(request: web.Request) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if isinstance(sent := json.loads(await request.read()), dict):
            return sent
    raise InputError("send one JSON object")


def _sender_of(file: Path) -> Handler:
    """The page's files are read once, so no request ever names a place on the disk."""
    text = file.read_text("utf-8")

    async def send(_: web.Request) -> web.Response:
        return web.Response(text=text, content_type=_MEDIA_TYPES[file.suffix])

    return send


def _refusal(status: int, problem: Problem) -> web.Response:
    return web.json_response(asdict(problem), status=status)
