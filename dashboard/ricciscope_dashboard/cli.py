"""The `ricciscope` command."""

import gc
import io
import os
import sys
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from ricciscope_dashboard.commands import collecting
from ricciscope_dashboard.commands.cache import cache
from ricciscope_dashboard.commands.cluster import cluster
from ricciscope_dashboard.commands.compare import compare
from ricciscope_dashboard.commands.curvature import curvature
from ricciscope_dashboard.commands.importing import import_study
from ricciscope_dashboard.commands.place import place
from ricciscope_dashboard.commands.prepare import prepare
from ricciscope_dashboard.commands.report import report
from ricciscope_dashboard.commands.screen import screen
from ricciscope_dashboard.commands.serve import serve
from ricciscope_dashboard.commands.signals import ending_on_signals
from ricciscope_dashboard.commands.studies import studies
from ricciscope_dashboard.commands.survival import survival


class _Cached(TyperCommand):
    """Outside `caching`, each read of a study's values makes a copy of them."""

    def invoke(self, context: Any) -> Any:
        from ricciscope.jobs import caching

        with caching():
            return super().invoke(context)


app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
app.command()(serve)
app.command("import")(import_study)
for verb in (cluster, place, curvature, screen, compare, survival, report, prepare, cache):
    app.command()(verb)
app.add_typer(studies, name="studies")
for command in (*app.registered_commands, *studies.registered_commands):
    if command.callback is not serve:
        command.cls = _Cached


@app.callback(invoke_without_command=True)
def default(
    context: typer.Context,
    scheduler: Annotated[
        str | None,
        typer.Option(
            metavar="ADDRESS",
            help="Run long work on this Dask cluster. By default, RICCISCOPE_SCHEDULER.",
        ),
    ] = None,
) -> None:
    """Find robust and fragile links in a tumour's gene network. Alone, opens the dashboard."""
    if scheduler:
        from ricciscope.jobs.workers import SCHEDULER_VARIABLE

        os.environ[SCHEDULER_VARIABLE] = scheduler
    if context.invoked_subcommand is None:
        serve()


def main() -> None:
    """Exits with 0 on success, 1 after an error that it explains, and 2 on wrong usage."""
    # Arrow's own pool keeps the memory of a study that has been replaced or deleted.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    collecting.put_off()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Windows writes files in cp1252, which has no κ
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        with ending_on_signals():
            app()
    except Exception as error:
        from ricciscope.errors import plain_words

        if (message := plain_words(error)) is None:
            raise
        print(message, file=sys.stderr)
        sys.exit(1)
    finally:
        gc.freeze()  # what is left at the end need not be searched
