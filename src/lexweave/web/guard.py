"""Who may ask, and how much. Every request passes here before anything is read or written."""

import secrets
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from lexweave.errors import UsageError

MOST_BODY_BYTES, MOST_ADDRESS_BYTES, SHORTEST_TOKEN = 1_000_000, 16_000, 16
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache, private",
}
_READING = ("GET", "HEAD")


def is_loopback(host: str) -> bool:
    """Whether a host name or address can only mean this machine.

    >>> is_loopback("localhost"), is_loopback("::1"), is_loopback("localhost.example.org")
    (True, True, False)
    """
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


@dataclass(frozen=True)
class Access:
    """With no `token`, only requests that name this machine are answered."""

    token: str | None = None
    read_only: bool = False

    @classmethod
    def at(cls, host: str, token: str | None, read_only: bool) -> "Access":
        """An address that others can reach always gets a token."""
        if token is not None and (len(token) < SHORTEST_TOKEN or quote(token, safe="") != token):
            raise UsageError(
                f"A token needs at least {SHORTEST_TOKEN} characters, each a letter, a digit or one of - _ . ~ "
                "Give such a token, or none."
            )
        return cls(token or (None if is_loopback(host) else secrets.token_urlsafe(24)), read_only)


class Guard:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self.app, self.access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        request = Request(scope)
        answer = _too_large(request) or _from_elsewhere(request) or self._unknown(request)
        if answer is None:  # a form sends its empty fields too, and they mean nothing
            scope["query_string"] = urlencode(parse_qsl(scope["query_string"].decode("latin-1"))).encode()
        await (answer or self.app)(scope, receive, send_with_headers)

    def _unknown(self, request: Request) -> Response | None:
        token = self.access.token
        if token is None:
            # Another site can point its own name at this machine, and would then count as our origin.
            if is_loopback(_host_name(request.headers.get("host", ""))):
                return None
            return _refusal(403, "The workbench answers only to localhost. To use another name, serve with --token.")
        cookie = f"lexweave-{(request.scope.get('server') or ('', 0))[1]}"  # cookies know no ports, so the name does
        if request.method == "GET" and _same(request.query_params.get("token", ""), token):
            rest = urlencode([pair for pair in request.query_params.multi_items() if pair[0] != "token"])
            response = RedirectResponse("/" + quote(request.scope["path"].lstrip("/")) + (rest and f"?{rest}"), 303)
            response.set_cookie(cookie, token, httponly=True, samesite="lax", secure=request.scope["scheme"] == "https")
            return response
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        if _same(request.cookies.get(cookie, ""), token) or _same(bearer, token):
            return None
        advice = "This workbench needs its token. Open the whole address that lexweave serve printed."
        return PlainTextResponse(advice, 401, {"WWW-Authenticate": "Bearer"})


def _host_name(header: str) -> str:
    try:
        return "" if "@" in header else urlsplit(f"//{header}").hostname or ""
    except ValueError:
        return ""


def _same(given: str, token: str) -> bool:
    return secrets.compare_digest(given.encode(), token.encode())


def _too_large(request: Request) -> Response | None:
    if len(request.scope["path"]) + len(request.scope["query_string"]) > MOST_ADDRESS_BYTES:
        return _refusal(414, f"An address has at most {MOST_ADDRESS_BYTES:,} bytes. Ask for less at once.")
    if "transfer-encoding" in request.headers:
        return _refusal(411, "A request must state its size. Send it with Content-Length.")
    size = request.headers.get("content-length", "0")
    if not size.isdecimal() or len(size) > 18 or int(size) > MOST_BODY_BYTES:
        return _refusal(413, f"A request has at most {MOST_BODY_BYTES:,} bytes. Send less at once.")
    return None


def _from_elsewhere(request: Request) -> Response | None:
    """Another site may link to a page, and nothing more."""
    headers, host = request.headers, request.headers.get("host", "")
    own = headers.get("origin", f"http://{host}") in (f"http://{host}", f"https://{host}")
    followed = request.method in _READING and headers.get("sec-fetch-dest") == "document"
    if not own or not (followed or headers.get("sec-fetch-site", "none") in ("none", "same-origin")):
        return _refusal(403, "This request comes from another site. Open the workbench at its own address.")
    # No other site's form can send JSON, even from a browser that names no origin.
    if request.method not in _READING and headers.get("content-type", "").partition(";")[0] != "application/json":
        return _refusal(415, "Changes are sent as JSON. Set Content-Type to application/json.")
    return None


def _refusal(status: int, message: str) -> Response:
    return PlainTextResponse(message, status)
