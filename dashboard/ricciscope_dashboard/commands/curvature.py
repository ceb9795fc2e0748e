"""`ricciscope curvature`."""

from typing import Annotated

import typer

from ricciscope_dashboard.commands.options import Group, Out, StudyId, Top, Workers


def curvature(
    study_id: StudyId,
    group: Group = None,
    gene: Annotated[str | None, typer.Option(help="Only this gene's edges.")] = None,
    out: Out = None,
    top: Top = 15,
    workers: Workers = None,
) -> None:
    """Rank a group's edges by critical curvature."""
    from ricciscope.network.summaries import edges_of
    from ricciscope.storage.library import open_study
    from ricciscope.study import analyses
    from ricciscope_dashboard.commands import terminal

    terminal.check_output(out)
    study = open_study(study_id)
    group = study.choose_group(group)
    gene = None if gene is None else study.arrays(group).symbol(gene)
    with terminal.running(workers):
        result = analyses.critical(study, group)
    terminal.say(
        study,
        f"In {group}, {len(result.filter()):,} of {len(result.critical):,} edges have a curvature "
        f"of 0 or more at the critical scale, {result.critical_scale:.3g}.",
    )
    table = result.edge_table().sort_values("rank") if gene is None else edges_of(result, gene)
    terminal.old_show(table, top=top)
    settings = {"group": group, "gene": gene or "all", "critical scale": result.critical_scale}
    terminal.old_save(table, out, study.about() | settings)
