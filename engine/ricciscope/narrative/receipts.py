"""The part of a receipt that looks ahead: what the groups allow, and how long it will take."""

from itertools import pairwise

from ricciscope.errors import name_some
from ricciscope.io.receipts import Receipt, counted, items_of, listing, note
from ricciscope.narrative import durations
from ricciscope.narrative.words import capital
from ricciscope.network.arrays import pair_name
from ricciscope.network.centred import CENTRED
from ricciscope.network.weighting import MIN_SAMPLES
from ricciscope.study.endpoints import offered
from ricciscope.study.labels import lookalikes
from ricciscope.study.model import ALL_SAMPLES, Study, span

PREVIEW = "The receipt shows what other settings would give. They are not stored yet."

_FEW_SAMPLES = 10
_SUGGESTED = (
    "None is named, so the data will suggest some. To ask about genes of your own, name them "
    "under “Focus genes”, or with --focus."
)


def in_a_sentence(study: Study) -> str:
    """What the study holds, and how much of its receipt needs a look."""
    parts = [counted(len(study.sheet), "sample")] if len(study.sheet) else []
    if (groups := study.labels.nunique()) > 1:
        unlabelled = study.labels.isna().sum()
        parts[0] += f" in {groups:,} groups" + f" ({unlabelled:,} in none)" * bool(unlabelled)
    if study.expression is not None:
        parts.append(counted(len(study.expression), "gene"))
    if study.groups:
        edges = study.network_sizes["edges"]
        alike = f"a network of {counted(edges.max(), 'edge')}"
        parts.append(alike if edges.nunique() == 1 else f"networks of {span(edges)} edges")
    warnings = sum(entry["warning"] for notes in study.receipt.values() for entry in notes)
    check = {0: "", 1: " One thing needs a look."}.get(warnings, f" {warnings} things need a look.")
    return f"{capital(name_some(parts))}.{check}"


def about_samples(study: Study) -> Receipt:
    """Samples by group, and the groups that are too small."""
    if not len(study.sheet):
        return []
    sizes = study.labels.value_counts()
    named = study.groups_with_sizes()
    if study.group_column is None:
        whole = (
            f"all {len(study.sheet):,} samples make" if len(study.sheet) > 1 else "the sample makes"
        )
        text = f"None, so {whole} one; clusters can become groups."
        receipt = note("Groups", text)
        if "sheet" in study.inputs.notes:
            text = "No column is chosen for groups. The sheet's columns"
            added = items_of(study.inputs.notes["sheet"], "patients")
            outcomes = [name for one in offered(study).values() for name in one.columns.values()]
            unused = study.sheet.columns.difference([*added, *outcomes], sort=False)
            receipt += listing("Sheet not used", text, unused, warning=True)
    else:
        receipt = note("Groups", f"By “{study.group_column}”: {name_some(named, most=20)}.")
        unlabelled = study.labels.index[study.labels.isna()]
        receipt += listing("Without a group", "Clustered, but in no group's network", unlabelled)
        close = lookalikes(study.labels.dropna()).items()
        text = "Separate groups; if the same is meant, rename one to the other"
        pairs = (f"“{new}” beside “{old}”" for new, old in close)
        receipt += listing("Similar labels", text, pairs, warning=True, code="similar-labels")
    if removed := study.inputs.removed:
        fit = " That changed no other sample's values." * (study.expression is not None)
        receipt += note("Removed", f"{counted(removed, 'sample')}, after reading.{fit}")
    if study.expression is None:
        return receipt
    sizes = sizes if len(sizes) else sizes.reindex([ALL_SAMPLES], fill_value=len(study.sheet))
    text = f"Under {MIN_SAMPLES} samples give no correlation, so no network"
    receipt += listing("Groups too small", text, sizes.index[sizes < MIN_SAMPLES], warning=True)
    shaky = sizes.index[sizes.between(MIN_SAMPLES, _FEW_SAMPLES - 1)]
    text = f"Groups of under {_FEW_SAMPLES} samples, whose correlations are very uncertain"
    receipt += listing("Small groups", text, shaky, warning=True)
    if study.patient_column:
        paired = (study.labels.groupby(study.sheet[study.patient_column]).nunique() > 1).sum()
        have = f"{paired:,} {'has' if paired == 1 else 'have'}"
        text = f"By “{study.patient_column}”: {have} samples in more than one group."
        receipt += note("Patients", text, warning=not paired)
    return receipt


def about_analysis(study: Study) -> Receipt:
    """The genes and edges that will be missed, and the time."""
    receipt = _sizes(study) + _missed(study) if study.groups else []
    if study.settings.scale == "centred":
        receipt += note("Centred values", CENTRED, warning=True)
    times = durations.of_study(study)
    return receipt + (note("Time", times) if times else [])


def _sizes(study: Study) -> Receipt:
    alike: dict[str, list[str]] = {}
    for group, genes, edges in study.network_sizes.itertuples():
        size = f"{counted(genes, 'gene')} and {counted(edges, 'edge')}"
        if group in study.networks:
            behind = study.networks[group].graph.get("samples")
            samples = counted(behind, "sample") if behind else "an unknown number of samples"
            size += f", from {samples}"
        alike.setdefault(size, []).append(group)
    text = " ".join(f"{name_some(groups, most=20)}: {size}." for size, groups in alike.items())
    return note("Each group's network", text, code="sizes")


def _missed(study: Study) -> Receipt:
    graph = study.network() if study.curvature_graph is None else study.curvature_graph
    absent = [gene for gene in study.focus if gene not in graph]
    text = "Not in the network"
    receipt = [] if study.focus else note("Focus genes", _SUGGESTED)
    receipt += listing("Absent focus genes", text, absent, warning=True)
    unlinked = [
        pair_name((a, b))
        for a, b in pairwise(study.focus)
        if a in graph and b in graph and not graph.has_edge(a, b)
    ]
    receipt += listing("Absent focus edges", text, unlinked, warning=True)
    constant = [f"{gene} in {one}" for one in study.groups for gene in study.constant_genes(one)]
    text = "Without a correlation, so left out of that group's network"
    return receipt + listing("Constant genes", text, constant, warning=True)
