"""Keeps other sites from the server, and the page from other sites."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# Vue compiles its templates in the page, and so needs eval.
_POLICY = (
    "default-src 'self' data: 'unsafe-inline' 'unsafe-eval'; connect-src 'self' ws://{host}; "
    "frame-ancestors 'none'; form-action 'none'; base-uri 'none'"
)


def guarded(app: ASGIApp, port: int) -> ASGIApp:
    """The app, but refusing any request or WebSocket whose Host or Origin is not its own."""
    suffixes = (":80", "") if port == 80 else (f":{port}",)
    hosts = {name + suffix for name in ("127.0.0.1", "localhost") for suffix in suffixes}

    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await app(scope, receive, send)
            return
        headers = Headers(scope=scope)
        host = ",".join(headers.getlist("host")).lower()

        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                added = MutableHeaders(scope=message)
                added["Content-Security-Policy"] = _POLICY.format(host=host)
                added["X-Content-Type-Options"] = "nosniff"
                added.setdefault("Cache-Control", "no-store")
            await send(message)

        if host in hosts and set(headers.getlist("origin")) <= {f"http://{host}"}:
            await app(scope, receive, send_with_policy)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})  # before it is accepted, this is a 403
        else:
            refusal = f"This server answers only its own page, at http://127.0.0.1:{port}/"
            await PlainTextResponse(refusal, 403)(scope, receive, send)

    return guard
