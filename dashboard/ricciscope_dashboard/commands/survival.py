"""`ricciscope survival`."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from ricciscope_dashboard.commands import endpoint_options as chosen
from ricciscope_dashboard.commands.options import Out, StudyId, Top, Workers

if TYPE_CHECKING:
    from ricciscope.results.table import ResultTable
    from ricciscope.study.outcome import Question, Split

    Answer = tuple[list[str], ResultTable]

_OF_GROUPS = ("groups", "curves", "ratios")


def survival(
    study_id: StudyId,
    table: Annotated[
        Literal["groups", "curves", "ratios", "edges", "genes", "risk", "weights"] | None,
        typer.Option(help="What to list. By default the groups; with --try-on, the risk score."),
    ] = None,
    by: Annotated[
        str | None,
        typer.Option(
            help="Split by a column of the sheet, or by “clusters”. By default, by the "
            "network's curvature."
        ),
    ] = None,
    gene: Annotated[str | None, typer.Option(help="Split by this gene's curvature.")] = None,
    edge: Annotated[
        str | None, typer.Option(help="Split by this edge's curvature, such as EWSR1,FLI1.")
    ] = None,
    adjust: Annotated[
        list[str] | None, typer.Option(help="A column to adjust for. Repeat it for more.")
    ] = None,
    try_on: Annotated[
        str | None, typer.Option(metavar="STUDY", help="Apply the risk score to this study.")
    ] = None,
    its_endpoint: Annotated[
        str | None, typer.Option(help="That study's endpoint; by default, the matching one.")
    ] = None,
    metric: Literal["hop", "weighted"] = "hop",
    shuffles: Annotated[
        int, typer.Option(min=0, help="Of the genes over the network; 0 skips that control.")
    ] = 100,
    endpoint: chosen.Name = None,
    time: chosen.Time = None,
    event: chosen.Event = None,
    follow_up: chosen.FollowUp = None,
    start: chosen.Start = None,
    event_is: chosen.EventIs = None,
    dates: chosen.Dates = None,
    unit: chosen.Unit = None,
    out: Out = None,
    top: Top = 18,
    workers: Workers = None,
) -> None:
    """Relate each patient's own curvature to survival, or to an outcome with two classes."""
    table = table or ("risk" if try_on else "groups")
    splits = sum(one is not None for one in (by, gene, edge))
    for wrong, why in (
        (splits > 1, "Give only one of --by, --gene and --edge."),
        (splits and table not in _OF_GROUPS, f"--table {table} has no groups to split."),
        (try_on and table != "risk", "--try-on goes with --table risk."),
        (its_endpoint and not try_on, "--its-endpoint goes with --try-on."),
        (adjust and table in ("risk", "weights"), "The risk score cannot be adjusted."),
    ):
        if wrong:
            raise typer.BadParameter(why)

    from ricciscope.narrative.outcome import RESEARCH
    from ricciscope.stats.draws import check_draws
    from ricciscope.storage.library import open_study
    from ricciscope.study import outcome_risk
    from ricciscope.study.outcome import Question
    from ricciscope_dashboard.commands import terminal

    terminal.check_output(out)
    check_draws("--shuffles", shuffles, least=0)
    study = open_study(study_id)
    columns = {"time": time, "event": event, "follow_up": follow_up, "start": start}
    with terminal.running(workers):
        found = chosen.outcome_of(
            study, endpoint, **columns, event_is=event_is, dates=dates, unit=unit
        )
        asked = Question(study, found, tuple(dict.fromkeys(adjust or ())), metric)
        asked.covariates()  # refuses a column before any long work
        if table in _OF_GROUPS:
            said, listed = _groups(asked, _split(asked, by, gene, edge), table, shuffles)
        elif table in ("edges", "genes"):
            said, listed = _screen(asked, "edges" if table == "edges" else "genes", shuffles)
        elif try_on:
            second = outcome_risk.counterpart(asked, open_study(try_on), its_endpoint)
            said, listed = _trial(asked, second, shuffles)
        else:
            said, listed = _risk(asked, table, shuffles)
    terminal.say(study, "\n".join(filter(None, said)))
    terminal.show(listed.without("p") if table in ("edges", "genes") else listed, top=top)
    chosen.print_who_counts(study, found)
    terminal.results.print(RESEARCH)
    terminal.finish(listed, out)


def _split(asked: "Question", by: str | None, gene: str | None, edge: str | None) -> "Split":
    from ricciscope.study import outcome, patients
    from ricciscope.study.outcome import Split
    from ricciscope_dashboard.commands import terminal

    if by == "clusters" and by not in outcome.columns(asked):
        return Split("clusters")
    if by is not None:
        return Split("column", by)
    genes = patients.levels(asked.study).topology.genes
    if gene is not None:
        return Split("gene", terminal.gene(gene, genes))
    return Split() if edge is None else Split("edge", terminal.pair(edge, genes))


def _groups(asked: "Question", split: "Split", table: str, shuffles: int) -> "Answer":
    from ricciscope.narrative import outcome as sentences
    from ricciscope.results import outcome as tables
    from ricciscope.study import outcome, outcome_ratios, outcome_screen

    found, ratios = outcome.groups(asked, split), outcome_ratios.ratios(asked, split)
    if split.is_one_of_many:
        said = [sentences.one_of_many(found, split, outcome_screen.finding(asked, split))]
    else:
        said = [sentences.groups(found, split, ratios)]
    if shuffles and split.is_curvature:
        rivals = outcome_screen.against_shuffles(asked, split, shuffles=shuffles)
        said.append(sentences.shuffles_explained(rivals, split.kind))
    said.append(sentences.against_expression(ratios))
    if table == "ratios":
        return said, tables.ratios(ratios)
    return said, (tables.curves if table == "curves" else tables.groups)(found, split)


def _screen(asked: "Question", which: Literal["edges", "genes"], shuffles: int) -> "Answer":
    from ricciscope.narrative import outcome as sentences
    from ricciscope.results import outcome as tables
    from ricciscope.study import outcome_screen

    listed, kind = tables.screen(asked, which), which[:-1]
    said = [sentences.strongest(asked, listed.rows, kind)]
    if shuffles:
        rivals = outcome_screen.best_against_shuffles(asked, which, shuffles=shuffles)
        said.append(sentences.shuffles_explained(rivals, kind))
    expression = outcome_screen.screen(asked, "expression")
    return [*said, sentences.by_expression(asked, expression)], listed


def _risk(asked: "Question", table: str, shuffles: int) -> "Answer":
    from ricciscope.narrative import outcome_risk as sentences
    from ricciscope.narrative.outcome import shuffles_explained
    from ricciscope.results import outcome_risk as tables
    from ricciscope.study import outcome_risk

    said = [sentences.score(asked, outcome_risk.against_chance(asked))]
    if shuffles:
        said.append(shuffles_explained(outcome_risk.against_shuffles(asked, shuffles=shuffles)))
    listed = tables.weights(asked) if table == "weights" else tables.scores(asked)
    return [*said, sentences.NO_COVARIATES], listed


def _trial(asked: "Question", second: "Question", shuffles: int) -> "Answer":
    from ricciscope.narrative import outcome_risk as sentences
    from ricciscope.narrative.outcome import groups, shuffles_explained
    from ricciscope.results import outcome_risk as tables
    from ricciscope.study import outcome_risk

    found = outcome_risk.trial(asked, second)
    said = [sentences.trial(found), groups(found.groups), sentences.lead(found)]
    if shuffles:
        rivals = outcome_risk.trial_against_shuffles(asked, second, shuffles=shuffles)
        said.append(shuffles_explained(rivals))
    return [*said, sentences.carried(found)], tables.trial(found)
