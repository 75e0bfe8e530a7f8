"""Listening for browsers."""

import socket
from collections.abc import Callable
from threading import Timer

import uvicorn

from lexweave.api.project import Project
from lexweave.errors import UsageError
from lexweave.web.app import create_app
from lexweave.web.guard import Access
from lexweave.web.rendering import compile_templates

DEFAULT_PORT, _PORTS_TRIED = 8000, 20


def listen(host: str, port: int | None) -> socket.socket:
    """With no `port`, the first free one from the default on. Port 0 leaves the choice to the system."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for number in range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TRIED) if port is None else [port]:
        try:
            listener = socket.create_server((host, number), family=family, backlog=1024)
        except OSError as error:
            cause = error.strerror or error
        else:
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or a page's body waits for its headers
            return listener
    raise UsageError(f"Cannot listen on {host}, port {number}: {cause}. Choose another --port or --host.")


def make_server(project: Project, access: Access, author: str | None = None) -> uvicorn.Server:
    app = create_app(project, access, author)
    config = uvicorn.Config(
        app, log_level="warning", lifespan="off", ws="none", server_header=False, timeout_graceful_shutdown=3
    )
    return uvicorn.Server(config)


def serve(
    project: Project, host: str, port: int | None, access: Access, author: str | None, ready: Callable[[str], None]
) -> None:
    """Serve until interrupted. `ready` is told the address to open."""
    with listen(host, port) as listener:
        server = make_server(project, access, author)
        name = socket.gethostname() if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
        ready(f"http://{name}:{listener.getsockname()[1]}/" + (f"?token={access.token}" if access.token else ""))
        compiling = Timer(1, compile_templates)  # the first request goes first
        compiling.daemon = True
        compiling.start()
        server.run([listener])
