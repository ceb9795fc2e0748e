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
    from ricciscope.narrative.network import of_filter
    from ricciscope.results import network as results
    from ricciscope.storage.library import open_study
    from ricciscope.study.analyses import GroupNetwork
    from ricciscope_dashboard.commands import terminal

    terminal.check_output(out)
    study = open_study(study_id)
    network = GroupNetwork(study, study.choose_group(group))
    gene = None if gene is None else terminal.gene(gene, network.untouched.genes)
    with terminal.running(workers):
        table = results.edges(network) if gene is None else results.gene_edges(network, gene)
    terminal.say(study, of_filter(network))
    terminal.show(table, top=top)
    terminal.finish(table, out)
