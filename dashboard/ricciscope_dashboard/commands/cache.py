"""`ricciscope cache`."""

from typing import Annotated

import typer


def cache(
    clear: Annotated[bool, typer.Option("--clear", help="Delete every cached result.")] = False,
) -> None:
    """Show or clear the cached results. Studies are kept elsewhere, and are never touched."""
    from ricciscope.study.cache import ResultCache, size_limit
    from ricciscope_dashboard.commands.terminal import results

    rows = ResultCache().rows
    if clear:
        results.print(f"Deleted {rows.clear(retry=True):,} entries.")
    size = f"{rows.volume() / 2**20:,.1f} MB of at most {size_limit() / 2**20:,.0f} MB"
    results.print(f"{len(rows):,} entries take {size}, in {rows.directory}", soft_wrap=True)
