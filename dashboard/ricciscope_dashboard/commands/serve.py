"""`ricciscope serve`."""

from typing import Annotated

import typer

from ricciscope_dashboard.commands import collecting


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8050,
    browser: Annotated[bool, typer.Option(help="Open the dashboard in the browser.")] = True,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    url: Annotated[
        str | None, typer.Option(help="The public address, behind a reverse proxy.")
    ] = None,
    read_only: Annotated[
        bool, typer.Option("--read-only", help="Allow no upload and no change to a study.")
    ] = False,
) -> None:
    """Start the dashboard."""
    from ricciscope_dashboard.server import serving

    with serving.started(host, port, url, read_only=read_only, browser=browser) as answer:
        collecting.resume()
        answer()
