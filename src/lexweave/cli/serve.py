"""`serve`."""

from typing import Annotated

import typer

from lexweave.cli.app import ProjectPath, app
from lexweave.cli.printing import say, warn


@app.command()
def serve(
    project: ProjectPath,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, metavar="N", help="The port. Default: the first free one from 8000.")
    ] = None,
    host: Annotated[str, typer.Option(help="The address to listen on. Any but loopback needs a token.")] = "127.0.0.1",
    token: Annotated[
        str | None,
        typer.Option(envvar="LEXWEAVE_TOKEN", help="The secret that visitors need. Default: a random one, if needed."),
    ] = None,
    read_only: Annotated[
        bool, typer.Option("--read-only", help="Allow no decisions. Visitors can still read the corpus's text.")
    ] = False,
    author: Annotated[str | None, typer.Option(help="Who decides, unless a reviewer gives a name.")] = None,
    open_browser: Annotated[bool, typer.Option("--open", help="Open the workbench in the browser.")] = False,
) -> None:
    """Serve the workbench to your browser. There you read words and their evidence, edit senses and review proposals.

    \b
    Examples:
      lexweave serve wiki --open
      lexweave serve wiki --port 8080 --read-only
    """
    import webbrowser

    import lexweave
    from lexweave.web import server
    from lexweave.web.guard import Access, is_loopback

    def ready(address: str) -> None:
        say(f"The workbench is at {address}")
        if not is_loopback(host):
            warn("Whoever has this address can read the corpus's text, and the connection is not encrypted.")
        warn("Press Ctrl+C to stop.")
        if open_browser:
            webbrowser.open(address)

    server.serve(lexweave.open(project), host, port, Access.at(host, token, read_only), author, ready)
