"""A cohort's two networks: a wide one for distances between samples, and one for curvature."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd

from ricciscope.errors import AmbiguousError, InputError, Reading, name_some
from ricciscope.io import catalogue
from ricciscope.io.expression import Expression
from ricciscope.io.genes import ID_TABLE, to_symbols
from ricciscope.io.networks.reading import NETWORK_FILE, STRING_FILE, read_network, string_network
from ricciscope.io.parsed import parsed_json
from ricciscope.io.receipts import Receipt, counted, items_of, listing, note
from ricciscope.io.references.gene_lists import INTOGEN_FILE, intogen_genes
from ricciscope.network.arrays import NetworkArrays, as_arrays
from ricciscope.network.topology import measured_topology
from ricciscope.study.inputs import GENE_CHOICES, TOPOLOGIES, Inputs, Settings

DISTANCES, CURVATURE = "Network for distances", "Network for curvature"
SMALL_NETWORK = 1000
"""A user's network of up to this many genes is already a selection, and is used whole."""

_FEW_FOUND, _FEW_LINKED = 0.5, 0.1  # shares of a network's genes
_CREDITS = {
    "paper": "Elkin et al. 2024, from HPRD (non-commercial use) and OncoKB",
    "string": "STRING 11.5, scores over 700 (CC BY 4.0)",
}


@dataclass(frozen=True, eq=False)
class Topologies:
    """Both hold measured genes only, in one piece. Centred values get none for `clustering`."""

    clustering: NetworkArrays | None
    curvature: nx.Graph
    receipt: dict[str, Receipt]


def available(inputs: Inputs) -> tuple[dict[str, str], dict[str, str]]:
    """The topologies and the gene choices that these inputs allow."""
    lacking = {"own": inputs.network is None, "metabolic": inputs.metabolic is None}
    topologies = {name: text for name, text in TOPOLOGIES.items() if not lacking.get(name)}
    genes = {name: text for name, text in GENE_CHOICES.items() if name != "own" or inputs.gene_list}
    return topologies, genes


def choose(inputs: Inputs, topology: str | None, genes: str | None) -> tuple[str, str]:
    """Check both choices, and fill in the defaults."""
    topologies, gene_choices = available(inputs)
    usual = "string" if inputs.gene_list else "paper"
    topology = topology or next((one for one in ("metabolic", "own") if one in topologies), usual)
    for name, value, allowed in (
        ("topology", topology, topologies),
        ("genes", genes, gene_choices),
    ):
        if value is not None and value not in allowed:
            raise InputError(f"With these files, {name} can be {name_some(allowed)}; not {value}.")
    if topology in ("paper", "metabolic"):
        return topology, "all"
    if genes or inputs.gene_list:
        return topology, genes or "own"
    if topology == "own" and inputs.network is not None:
        if (size := len(inputs.network.genes)) <= SMALL_NETWORK:
            return topology, "all"
        if not catalogue.can_fetch(INTOGEN_FILE, NETWORK_FILE):
            raise AmbiguousError(
                f"Curvature on a network of {size:,} genes usually keeps to the known cancer "
                "genes. Their lists are not on this machine, and could not be downloaded at once. "
                "Which genes should it use, if you have no list of your own?",
                "genes",
                [
                    Reading("cancer", "the known cancer genes, with another try at the download"),
                    Reading("all", f"all {size:,} genes, which is slow"),
                ],
            )
    return topology, "cancer"


def build(inputs: Inputs, settings: Settings, read: Expression) -> Topologies:
    """Cut the chosen networks down to the measured genes. `settings` has no None."""
    clustering, receipt, measured = None, {}, read.values.index
    unmatched: list[str] = []
    if settings.scale != "centred":
        whole, origin = _load(inputs, "string" if inputs.network is None else "own", measured)
        clustering, dropped = _measured_part(whole, read, DISTANCES)
        receipt[DISTANCES] = origin + dropped
        unmatched += _without_namesake(whole.genes, read.genes["symbol"])
    whole, origin = _load(inputs, str(settings.topology), measured)
    unmatched += _without_namesake(whole.genes, read.genes["symbol"])
    if settings.genes != "all":
        listed, credit = _gene_list(inputs, settings)
        unmatched += _without_namesake(
            inputs.gene_list if settings.genes == "own" else (), whole.genes
        )
        kept = whole.genes.isin(list(to_symbols(listed, among=measured).values()))
        whole = whole.subgraph(kept)
        credit += ", and the focus genes" * bool(settings.focus)
        origin += note("Genes", f"{credit}: {kept.sum():,} in the network.")
    elif settings.topology in ("own", "string") and len(whole.genes) > SMALL_NETWORK:
        files = f"{INTOGEN_FILE} and {NETWORK_FILE}"
        text = (
            "All of them, which is slow. To keep to cancer genes, give a list of your own, "
            f"or choose the known ones, which come from {files}."
        )
        origin += note("Genes", text, warning=True)
    curvature, dropped = _measured_part(whole, read, CURVATURE)
    dropped += _about_old_names(unmatched)
    return Topologies(clustering, as_graph(curvature), receipt | {CURVATURE: origin + dropped})


def as_graph(network: NetworkArrays, *, weighted: bool = False) -> nx.Graph:
    """The same genes and edges, in the same order."""
    graph = nx.Graph()
    graph.add_nodes_from(network.genes)
    ends = network.genes.to_numpy()[network.edges].tolist()
    for (a, b), strength in zip(ends, network.strengths.tolist(), strict=True):
        graph.add_edge(a, b, **({"strength": strength} if weighted else {}))
    return graph


def _load(inputs: Inputs, name: str, measured: pd.Index) -> tuple[NetworkArrays, Receipt]:
    if name in _CREDITS:
        network, origin = _paper() if name == "paper" else _string(), _CREDITS[name]
    else:
        own = inputs.network if name == "own" else inputs.metabolic
        network, origin = as_arrays(own, weighted=False), TOPOLOGIES[name]
    size = f"{len(network.genes):,} genes and {counted(len(network.edges), 'edge')}"
    return _respelled(network, measured), note("Source", f"{origin}: {size}.", code="source")


def _paper() -> NetworkArrays:
    path = catalogue.fetch(NETWORK_FILE)
    return as_arrays(read_network(path, weights="ignore", update_symbols=False), weighted=False)


def _string() -> NetworkArrays:
    def parse(_: Path) -> object:
        network = as_arrays(string_network(), weighted=False)
        return network.genes.tolist(), network.edges.ravel().tolist()

    catalogue.fetch(ID_TABLE)  # without it, some genes would have other names
    genes, ends = parsed_json("STRING 3", STRING_FILE, parse)
    edges = np.array(ends, np.int64).reshape(-1, 2)
    return NetworkArrays(pd.Index(genes), edges, np.ones(len(edges)))


def _respelled(network: NetworkArrays, measured: pd.Index) -> NetworkArrays:
    """Under the expression's names. Two names of one gene become one node."""
    spellings = to_symbols(network.genes.difference(measured), among=measured)
    numbers, genes = pd.factorize(network.genes.map(lambda gene: spellings.get(gene, gene)))
    if len(genes) == len(network.genes):
        return replace(network, genes=genes)
    edges = np.unique(np.sort(numbers[network.edges], axis=1), axis=0)
    edges = edges[edges[:, 0] != edges[:, 1]].astype(network.edges.dtype)
    return NetworkArrays(genes, edges, np.ones(len(edges)))


def _without_namesake(genes: Iterable[str], others: Iterable[str]) -> list[str]:
    """The genes that `others` could hold under another name, with no table of names to tell."""
    if catalogue.is_present(ID_TABLE):
        return []
    own, other = set(genes), set(others) - {""}
    return sorted(own - other) if other - own else []


def _about_old_names(genes: list[str]) -> Receipt:
    text = (
        f"Old and new symbols were not matched, as {ID_TABLE} is absent. Get it from "
        f"{catalogue.address_of(ID_TABLE)}, put it in the folder of downloads and import again. "
        "Left out, though your files may have them under another name"
    )
    return listing("Gene names", text, dict.fromkeys(genes), warning=True, code="old-names")


def _gene_list(inputs: Inputs, settings: Settings) -> tuple[list[str], str]:
    focus = settings.focus or ()
    if settings.genes == "own":
        return [*inputs.gene_list, *focus], "Those of your list"
    credit = "The cancer genes of IntOGen 2020 (CC0) and of Elkin et al. 2024"
    return [*intogen_genes().genes, *_paper().genes, *focus], credit


def _measured_part(
    whole: NetworkArrays, read: Expression, title: str
) -> tuple[NetworkArrays, Receipt]:
    measured = read.values.index
    if not whole.genes.isin(measured)[whole.edges].all(axis=1).any():
        raise InputError(
            f"No edge of the network joins two genes of the expression, which has "
            f"{name_some(measured, most=3)}. Check that both are human, or choose other genes."
        )
    topology = measured_topology(whole, measured)
    kept, dropped = topology.arrays, topology.dropped
    total, lacking = len(whole.genes), pd.Index(dropped["not measured"], dtype=object)
    found = total - len(lacking)
    text = f"{found:,} of its {total:,} genes ({found / total:.0%}) have values"
    if found < _FEW_FOUND * total or len(kept.genes) < _FEW_LINKED * total:
        text = (
            f"Only {text}, and {len(kept.genes):,} are linked. "
            "Check that the expression, and any platform file, is whole."
        )
        receipt = note(title, text, warning=True, code="found")
    else:
        receipt = note("Found", f"{text}.", code="found")
    receipt += note("Used", f"{len(kept.genes):,} genes and {counted(len(kept.edges), 'edge')}.")
    in_file = lacking.isin(read.genes["symbol"])
    faint = lacking.isin(items_of(read.receipt, "too-few-reads"))
    receipt += listing("Not measured", "Left out", lacking[~in_file])
    receipt += listing("Too few reads", "Measured, but left out", lacking[faint])
    receipt += listing("Too few values", "In the file, but left out", lacking[in_file & ~faint])
    apart = dropped["outside the largest component"]
    return kept, receipt + listing("Outside the largest component", "Left out", apart)
