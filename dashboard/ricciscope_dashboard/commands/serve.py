"""`ricciscope serve`."""

from typing import Annotated

import typer


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8050,
    browser: Annotated[bool, typer.Option(help="Open the dashboard in the browser.")] = True,
) -> None:
    """Start the dashboard on this machine."""
    from ricciscope_dashboard import serving

    serving.serve(port, browser=browser)
