"""The server runs code or holds marks, so it answers only the browser that was given its address."""

import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = {
    # The editor writes its own styles into the page.
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "private, no-cache",
}


class Guard:
    """The token comes in the printed address at first, and in a cookie from then on."""

    def __init__(self, app: ASGIApp, token: str, port: int) -> None:
        self._app, self._token = app, token
        self._hosts = {f"{name}:{port}" for name in ("127.0.0.1", "localhost")}
        self._cookie = f"derivelab-{port}"  # a browser shares cookies between ports

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await send({"type": "websocket.close"})  # the page uses no socket
            return
        request = HTTPConnection(scope)
        if refusal := self._refusal(request):
            await PlainTextResponse(refusal, 403, _HEADERS)(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)  # a student's file comes with a policy of its own
                if "token" in request.query_params:
                    headers.append(
                        "Set-Cookie", f"{self._cookie}={self._token}; Path=/; HttpOnly; SameSite=Strict"
                    )
            await send(message)

        await self._app(scope, receive, send_with_headers)

    def _refusal(self, request: HTTPConnection) -> str:
        host = request.headers.get("host", "")
        if host not in self._hosts:
            return "This server answers only to 127.0.0.1 and localhost."
        if request.headers.get("origin", f"http://{host}") != f"http://{host}":
            return "This server answers only its own pages."
        given = request.query_params.get("token")
        # A page on another port is sent the cookie too, and names no origin when it only loads something.
        if given is None and request.headers.get("sec-fetch-site", "none") in ("none", "same-origin"):
            given = request.cookies.get(self._cookie)
        if not secrets.compare_digest((given or "").encode(), self._token.encode()):
            return "Open the whole address that the command printed. It holds a token, new at each start."
        return ""
