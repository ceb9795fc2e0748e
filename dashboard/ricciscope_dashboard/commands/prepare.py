"""`ricciscope prepare`."""

import typer

from ricciscope_dashboard.commands.options import StudyId, Workers


def prepare(study_id: StudyId, workers: Workers = None) -> None:
    """Compute all that the tour and each page's opening view need, so that no talk waits."""
    from ricciscope.storage.library import open_study
    from ricciscope.warm_up import compile_kernels
    from ricciscope_dashboard.commands import terminal
    from ricciscope_dashboard.precompute import draw_ahead

    study = open_study(study_id)
    compile_kernels()
    with terminal.running(workers):
        views = dict(draw_ahead(study))
    failed = {address: problems for address, problems in views.items() if problems}
    terminal.say(study, f"{len(views) - len(failed)} of {len(views)} views are ready.")
    for address, problems in failed.items():
        terminal.messages.print(f"{address}: {' '.join(problems)}")
    if failed:
        raise typer.Exit(1)
