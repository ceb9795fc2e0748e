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
    disease: Annotated[str | None, typer.Option(help="For targets: DepMap's name of it.")] = None,
    sets: Annotated[
        str | None, typer.Option(help="For enrichment: Hallmark (default), Reactome, GO or yours.")
    ] = None,
    genome: Annotated[
        bool, typer.Option("--genome", help="For enrichment: the whole genome as background.")
    ] = False,
    out: Out = None,
    top: Top = 15,
    workers: Workers = None,
) -> None:
    """Knock out every gene or dampen every edge, and rank drug targets."""
    for option, given, tables in (
        ("--gene", gene, [Table.WHY, Table.DOUBLES, Table.ENRICHMENT]),
        ("--keep", keep, [Table.TARGETS]),
        ("--disease", disease, [Table.TARGETS]),
        ("--sets", sets, [Table.ENRICHMENT]),
        ("--genome", genome, [Table.ENRICHMENT]),
    ):
        if given and table not in tables:
            raise typer.BadParameter(f"it goes with {' or '.join(tables)}.", param_hint=option)

    from ricciscope.storage.library import open_study
    from ricciscope.study import screens
    from ricciscope.targets.table import PREDICTIONS
    from ricciscope_dashboard.commands import screen_tables, terminal

    terminal.check_output(out)
    study = open_study(study_id)
    group = study.choose_group(group)
    network = study.arrays(group)
    pairs = [screen_tables.read_pair(network, typed) for typed in pair] if pair else None
    genes = [network.symbol(typed) for typed in gene] if gene else None
    with terminal.running(workers):
        found = screens.knockouts(study, group, pairs)
        match table:
            case Table.CANDIDATES:
                result = screen_tables.candidates(found)
            case Table.GENES:
                result = screen_tables.ranked(found)
            case Table.EDGES:
                result = screen_tables.ranked(screens.dampenings(study, group, pairs))
            case Table.DOUBLES:
                result = screen_tables.doubles(screens.doubles(study, group, pairs, genes=genes))
            case Table.WHY:
                result = screen_tables.explanations(
                    [screens.explanation(study, group, p, genes or []) for p in found.pairs]
                )
            case Table.TARGETS:
                result = screen_tables.target_list(study, group, found, disease, keep)
            case Table.ENRICHMENT:
                result = screen_tables.enrichment(found, sets, genes, genome=genome)
    terminal.say(study, "\n".join([*result.sentences, f"{PREDICTIONS}."]))
    for part in result.printed:
        terminal.old_show(part, top=top)
    terminal.old_save(result.table, out, screens.about(study, group, found.pairs) | result.about)
