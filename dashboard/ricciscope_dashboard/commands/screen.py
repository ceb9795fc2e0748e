"""`ricciscope screen`."""

from enum import StrEnum
from typing import Annotated

import typer

from ricciscope_dashboard.commands.options import Group, Out, StudyId, Top, Workers


class Table(StrEnum):
    CANDIDATES = "candidates"
    GENES = "genes"
    EDGES = "edges"
    DOUBLES = "doubles"
    WHY = "why"
    TARGETS = "targets"
    ENRICHMENT = "enrichment"


def screen(
    study_id: StudyId,
    table: Annotated[Table, typer.Argument(help="Which result to give.")] = Table.CANDIDATES,
    group: Group = None,
    pair: Annotated[
        list[str] | None, typer.Option(help="A pair to watch, as FLI1,ETV6. Repeat it for more.")
    ] = None,
    gene: Annotated[
        list[str] | None,
        typer.Option(
            help="A gene to knock out (why), combine (doubles) or test (enrichment). Repeat it."
        ),
    ] = None,
    keep: Annotated[
        list[str] | None, typer.Option(help="For targets: a filter, such as has_drug. Repeat it.")
    ] = None,
    no_filters: Annotated[
        bool, typer.Option("--no-filters", help="For targets: every candidate.")
    ] = False,
    disease: Annotated[str | None, typer.Option(help="For targets: DepMap's name of it.")] = None,
    sets: Annotated[
        str | None, typer.Option(help="For enrichment: Hallmark (default), Reactome, GO or yours.")
    ] = None,
    genome: Annotated[
        bool, typer.Option("--genome", help="For enrichment: the whole genome as background.")
    ] = False,
    shuffles: Annotated[
        int | None,
        typer.Option(
            min=0,
            help="How often the strengths are shuffled: 999, or fewer for hubs. 0 skips it.",
        ),
    ] = None,
    by_p: Annotated[
        bool, typer.Option("--by-p", help="Rank by how far an effect goes beyond wiring.")
    ] = False,
    beyond_wiring: Annotated[
        bool, typer.Option("--beyond-wiring", help="Only the effects with p at most 0.05.")
    ] = False,
    out: Out = None,
    top: Top = 15,
    workers: Workers = None,
) -> None:
    """Knock out every gene or dampen every edge, beside what wiring alone gives; rank targets."""
    shuffled = [Table.CANDIDATES, Table.GENES, Table.EDGES, Table.TARGETS]
    for option, given, tables in (
        ("--shuffles", shuffles is not None, shuffled),
        ("--by-p", by_p, shuffled),
        ("--beyond-wiring", beyond_wiring, shuffled),
        ("--gene", gene, [Table.WHY, Table.DOUBLES, Table.ENRICHMENT]),
        ("--keep", keep, [Table.TARGETS]),
        ("--no-filters", no_filters, [Table.TARGETS]),
        ("--disease", disease, [Table.TARGETS]),
        ("--sets", sets, [Table.ENRICHMENT]),
        ("--genome", genome, [Table.ENRICHMENT]),
    ):
        if given and table not in tables:
            raise typer.BadParameter(f"it goes with {' or '.join(tables)}.", param_hint=option)
    if keep and no_filters:
        raise typer.BadParameter("it cannot go with --keep.", param_hint="--no-filters")

    from ricciscope.storage.library import open_study
    from ricciscope.study import screens
    from ricciscope_dashboard.commands import screen_tables, terminal

    terminal.check_output(out)
    study = open_study(study_id)
    group = study.choose_group(group)
    known = study.arrays(group).genes
    pairs = [terminal.pair(typed, known) for typed in pair] if pair else None
    genes = [terminal.gene(typed, known) for typed in gene] if gene else None
    with terminal.running(workers):
        wiring = screen_tables.Wiring(shuffles, by_p or beyond_wiring, beyond_wiring)
        found = screens.knockouts(study, group, pairs)
        printer = screen_tables.Printer(study, group, found, top, wiring)
        match table:
            case Table.CANDIDATES:
                whole = printer.candidates()
            case Table.GENES:
                whole = printer.ranked(printer.screen)
            case Table.EDGES:
                whole = printer.ranked(screens.dampenings(study, group, pairs))
            case Table.DOUBLES:
                whole = printer.doubles(genes)
            case Table.WHY:
                whole = printer.why(genes or [])
            case Table.TARGETS:
                whole = printer.shortlist([] if no_filters else keep or None, disease)
            case Table.ENRICHMENT:
                whole = printer.enrichment(genes, sets, genome)
    terminal.finish(whole, out)
