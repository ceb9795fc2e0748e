"""The `ricciscope` command."""

import sys

import typer

from ricciscope_dashboard.commands.curvature import curvature
from ricciscope_dashboard.commands.serve import serve

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
app.command()(serve)
app.command()(curvature)


@app.callback(invoke_without_command=True)
def default(context: typer.Context) -> None:
    """Find robust and fragile links in a tumour's gene network. Alone, opens the dashboard."""
    if context.invoked_subcommand is None:
        serve()


def main() -> None:
    """Exits with 0 on success, 1 after an error that it explains, and 2 on wrong usage."""
    try:
        app()
    except Exception as error:
        from ricciscope.errors import plain_words

        if (message := plain_words(error)) is None:
            raise
        print(message, file=sys.stderr)
        sys.exit(1)
