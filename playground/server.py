"""The server: NiceGUI's page and the downloads, on loopback and behind the guard."""

import asyncio
import socket
from collections.abc import Callable

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.responses import PlainTextResponse
from fastapi.staticfiles import StaticFiles
from nicegui import Client, ui

from ..rules.support.errors import TilelogicError
from ..rules.support.text import sentence
from .guard import guarded
from .page import PANELS, Page
from .searches import EXPLORER, FILES, RULES, TRACES
from .tab import Opening, Tab, Tabs
from .workers import Superseded

_RELOAD_SECONDS = 3  # after which a page that has not come back counts as closed
_BYTES = "application/octet-stream"  # under which a browser keeps a file's name as it is
_ICON = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16">
<path fill="#0072b2" d="M1 1h6v6H1zM9 1h6v6H9zM1 9h6v6H1z"/></svg>"""


def serve(opening: Opening, listener: socket.socket, on_ready: Callable[[], None]) -> None:
    """Runs until Ctrl-C."""
    tabs = Tabs(opening)

    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            on_ready()

        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            await asyncio.gather(*(tab.stop_work() for tab in tabs))
            await super().shutdown(sockets)

    app = guarded(_app(tabs), listener.getsockname()[1])
    config = uvicorn.Config(
        app,
        log_level="error",
        proxy_headers=False,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=1,
    )
    # On Windows, only asyncio's default loop can start processes.
    asyncio.run(Server(config).serve([listener]))


def _app(tabs: Tabs) -> FastAPI:
    @ui.page("/")
    def index(client: Client) -> None:
        theme = PANELS.parents[1] / "graphs" / "explorer" / "theme.css"
        for sheet in theme, PANELS / "style.css":
            ui.add_head_html(f"<style>{sheet.read_text('utf-8')}</style>")
        Page(client, tabs)

    app = FastAPI(openapi_url=None)
    app.mount("/panels", StaticFiles(directory=PANELS))

    @app.get("/files/{tab_key}/{search}/{name}")
    async def download(tab_key: str, search: str, name: str, request: Request) -> Response:
        tab = next((tab for tab in tabs if tab.key == tab_key), None)
        return await _file(tab, search, name, request)

    ui.run_with(
        app,
        title="tilelogic",
        favicon=_ICON,
        dark=None,
        language="en-US",
        tailwind=False,
        binding_refresh_interval=None,
        reconnect_timeout=_RELOAD_SECONDS,
        gzip_middleware_factory=None,
        show_welcome_message=False,
    )
    return app


async def _file(tab: Tab | None, key: str, name: str, request: Request) -> Response:
    """The address only picks from what the tab offers. The work ends if the browser gives up."""
    if tab and key == "draft":
        return PlainTextResponse(tab.editor.draft.text)
    search = tab.exports().get(key) if tab else None
    if search and name == RULES:
        return Response(search.source.text, media_type=_BYTES)
    if not tab or not search or name not in (FILES if search.algorithm else [TRACES]):
        return PlainTextResponse("The playground no longer has this search. Run it again.", 404)
    work = asyncio.create_task(tab.file(search, name))
    while not (await asyncio.wait([work], timeout=0.1))[0]:
        if await request.is_disconnected():
            work.cancel()
    try:
        return Response(work.result(), media_type="text/html" if name == EXPLORER else _BYTES)
    except (Superseded, asyncio.CancelledError):
        return PlainTextResponse("The work was stopped.", 409)
    except TilelogicError as error:
        return PlainTextResponse(sentence(str(error)), 409)
