"""What a user works on."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from importlib.metadata import version
from typing import TYPE_CHECKING, Any

import networkx as nx
import pandas as pd

from ricciscope.errors import InputError, MissingInputError, name_some
from ricciscope.io.expression import Expression
from ricciscope.io.receipts import Receipt
from ricciscope.jobs import slow
from ricciscope.network.arrays import Network, NetworkArrays, Pair, as_arrays
from ricciscope.network.centred import CENTRED
from ricciscope.network.topology import expression_on, measured_topology
from ricciscope.network.weighting import MIN_SAMPLES, is_constant, weight_quietly
from ricciscope.samples.clustering import FROM_CLUSTERS
from ricciscope.stats.resampling import patient_names
from ricciscope.study.copies import handed_out
from ricciscope.study.group_names import clusters_in_order, is_control
from ricciscope.study.inputs import Inputs, Settings
from ricciscope.study.suggestions import Suggestion, suggestion

ALL_SAMPLES = "All samples"
ELKIN_2024 = "10.1038/s41598-023-49930-4"
SIMULATED = "Simulated data, not from patients"
_EDITABLE = {
    *("sheet", "labels", "groups", "expression", "distances", "inputs", "receipt"),
    *("curvature_graph", "clustering_graph", "networks", "network_sizes"),
}


@dataclass(frozen=True, eq=False)
class Study:
    """Expression, a sample sheet and topologies; or ready-made parts in their place.

    Everyone who opens a study shares it, so a user's program is given copies of its parts.

    Attributes:
        id: The study's name in links and commands.
        source: Where the data came from, with its credit.
        sheet: One row for each sample.
        group_column: The sheet's column of subtypes or other groups.
        patient_column: The sheet's column that pairs samples from one patient.
        expression: log2 values, genes by samples.
        curvature_graph: The topology that is weighted for each group.
        clustering_graph: The topology for distances between samples.
        networks: Ready-made weighted networks by group. `.graph["samples"]` is their n, if known.
        distances: Ready-made distances between samples.
        focus: The genes that views open on. If none is named, the data suggests some.
        publication: The DOI of the paper whose own results these are.
        cluster_columns: The sheet's columns that hold clusters found from these same data.
        inputs: What the study was made from.
        topology, genes: Where `curvature_graph` came from, as in `Settings`.
        receipt: What was read and done, by section.
        title_is_chosen: Whether the user gave a draft its title, which is then never numbered.
    """

    id: str
    title: str
    source: str
    sheet: pd.DataFrame = field(default_factory=pd.DataFrame)
    group_column: str | None = None
    patient_column: str | None = None
    expression: pd.DataFrame | None = None
    curvature_graph: nx.Graph | None = None
    clustering_graph: Network | None = None
    networks: Mapping[str, nx.Graph] = field(default_factory=dict)
    distances: pd.DataFrame | None = None
    focus: tuple[str, ...] = ()
    simulated: bool = False
    publication: str | None = None
    cluster_columns: tuple[str, ...] = ()
    inputs: Inputs = field(default_factory=Inputs, repr=False)
    topology: str | None = None
    genes: str | None = None
    receipt: Mapping[str, Receipt] = field(default_factory=dict, repr=False)
    title_is_chosen: bool = field(default=False, repr=False)

    if not TYPE_CHECKING:  # or mypy would let any misspelt attribute pass

        def __getattribute__(self, name):
            value = object.__getattribute__(self, name)
            return handed_out(value) if name in _EDITABLE else value

    def __deepcopy__(self, _: object) -> "Study":
        return self  # a copy of a result is still about this study

    def with_inputs(self, **changes: Any) -> "Study":
        """A copy in which these attributes of `inputs` differ. `redraft` makes the rest follow."""
        return replace(self, inputs=replace(self.inputs, **changes))

    def with_notes(self, name: str, receipt: Receipt) -> "Study":
        """As `with_inputs`, for one of the inputs' `notes`."""
        return self.with_inputs(notes={**self.inputs.notes, name: receipt})

    @property
    def measured(self) -> Expression:
        """The cohort as it was read and normalised: give it to `read_expression` as `like`."""
        if (measured := self.inputs.measured) is None:
            raise self.lacks("expression values")
        return measured

    @cached_property
    def settings(self) -> Settings:
        """The choices in force."""
        scale = measured.scale if (measured := self.inputs.measured) else None
        columns = self.group_column or "", self.patient_column or ""
        return Settings(*columns, scale, self.topology, self.genes, self.focus)

    @property
    def groups_are_clusters(self) -> bool:
        """Whether the labels come from the very data that they divide, which rules out p-values."""
        return self.group_column in self.cluster_columns

    @cached_property
    def labels(self) -> pd.Series:
        """Each sample's group; missing where it has none."""
        if self.group_column is None:
            return pd.Series(None, self.sheet.index, dtype=object, name="label")
        labels = self.sheet[self.group_column].rename("label")
        labels.attrs = {FROM_CLUSTERS: True} if self.groups_are_clusters else {}
        return labels

    @cached_property
    def groups(self) -> list[str]:
        """The groups that have a weighted network, or samples enough for one."""
        if self.expression is None or self.curvature_graph is None:
            return list(self.networks)
        sizes = self.labels.value_counts(sort=False)
        large = clusters_in_order(sizes.index[sizes >= MIN_SAMPLES])
        return large or ([ALL_SAMPLES] if len(self.sheet) >= MIN_SAMPLES else [])

    @cached_property
    def control_group(self) -> str | None:
        """The first group that is named as normal tissue or a control."""
        return next(filter(is_control, self.groups), None)

    def lacks(self, part: str) -> MissingInputError:
        return MissingInputError(f"This needs {part}, and {self.title} has none.")

    def expression_of(self, group: str | None = None) -> pd.DataFrame:
        """A group's log2 expression; by default, every sample's."""
        if (values := self.expression) is None:
            raise self.lacks("expression values")
        if group is None or (group == ALL_SAMPLES and group not in self.labels.to_numpy()):
            return values
        return values[self.labels.index[self.labels == self.choose_group(group)]]

    @property
    def patients(self) -> pd.Series | None:
        """Each sample's patient, if the study has a column of them."""
        return None if self.patient_column is None else self.sheet[self.patient_column]

    def by_patient(self, group: str, graph: Network) -> pd.DataFrame:
        """A group's expression of the genes in `graph`, with each patient's samples averaged."""
        rows = expression_on(self.expression_of(group), graph)
        return rows.T.groupby(patient_names(rows, self.patients), sort=False).mean().T

    def expression_levels(self) -> pd.DataFrame:
        """Every sample's log2 expression, for an analysis that takes it as an amount."""
        if self.settings.scale == "centred":
            raise MissingInputError(CENTRED)
        return self.expression_of()

    def choose_group(self, group: str | None) -> str:
        """Check a group's name; by default, the first group."""
        if not self.groups:
            raise MissingInputError(
                f"{self.title} has no gene network: that takes {MIN_SAMPLES} samples or more."
            )
        if group is not None and group not in self.groups:
            raise InputError(
                f"{self.title} has no network for a group named {group}. "
                f"It has {name_some(self.groups, most=12)}."
            )
        return self.groups[0] if group is None else group

    def network(self, group: str | None = None) -> nx.Graph:
        """A group's weighted network."""
        return handed_out(_weighted(self, self.choose_group(group))[0])

    def arrays(self, group: str | None = None) -> NetworkArrays:
        """A group's weighted network, ready for the curvature functions."""
        return handed_out(_weighted(self, self.choose_group(group))[1])

    def constant_genes(self, group: str) -> list[str]:
        """The topology's genes that have one value in a group, and so no correlation."""
        if self.expression is None or (graph := self.curvature_graph) is None:
            return []
        rows = self.expression_of(group).loc[list(graph)]
        return list(rows.index[is_constant(rows.to_numpy())])

    @cached_property
    def network_sizes(self) -> pd.DataFrame:
        """By group, its network's `genes` and `edges`, found without weighting it."""
        graph, sizes = self.curvature_graph, {}
        whole = None if graph is None else as_arrays(graph, weighted=False)
        for group in self.groups:
            own = self.arrays(group) if whole is None else whole
            with suppress(InputError):  # no edge is left of it
                if constant := self.constant_genes(group):
                    sizes[group] = 0, 0
                    own = measured_topology(own, own.genes, constant=constant).arrays
                sizes[group] = len(own.genes), len(own.edges)
        return pd.DataFrame(list(sizes.values()), list(sizes), ["genes", "edges"])

    def suggestion(self, group: str | None = None) -> Suggestion | None:
        """The edges that a group opens on, unless its network has a named focus gene."""
        group = self.choose_group(group)
        if self.focus and self.arrays(group).genes.isin(self.focus).any():
            return None
        return suggestion(self, group)

    def focus_genes(self, group: str | None = None) -> list[str]:
        """The named focus genes in a group's network; if there are none, the suggested ones."""
        if suggested := self.suggestion(group):
            return suggested.genes
        genes = self.arrays(group).genes
        return [gene for gene in self.focus if gene in genes]

    def watched_pairs(self, group: str | None = None, focus: Sequence[str] = ()) -> list[Pair]:
        """The pairs that knockouts are judged on at first.

        They are the suggested edges, or else the pairs among the first three focus genes.
        """
        if (suggested := self.suggestion(group)) and list(focus) in ([], suggested.genes):
            return list(suggested.pairs)
        genes = list(focus or self.focus_genes(group))[:3]
        if len(genes) == 1:
            network = self.network(group)
            genes.append(
                max(set(network[genes[0]]) - {genes[0]}, key=lambda g: (network.degree[g], g))
            )
        return [(genes[a], genes[b]) for a, b in ((0, 1), (1, 2), (0, 2)) if b < len(genes)]

    def groups_with_sizes(self) -> list[str]:
        """Every label, as in "Tumour (18)": the commonest first, but clusters by their numbers."""
        sizes = self.labels.value_counts()
        return [f"{name} ({sizes.loc[name]})" for name in clusters_in_order(sizes.index)]

    def contents(self) -> dict[str, str]:
        """What the study holds, in words, by heading."""
        contents = {}
        if len(self.sheet):
            counted = self.groups_with_sizes()
            sizes = ", ".join(counted) if len(counted) <= 6 else name_some(counted)
            if sizes and (unlabelled := self.labels.isna().sum()):
                sizes += f"; {unlabelled:,} without a group"
            contents["Samples"] = f"{len(self.sheet):,}" + (f": {sizes}" if sizes else "")
        if self.expression is not None:
            contents["Expression"] = f"{len(self.expression):,} genes"
        elif self.distances is not None:
            contents["Expression"] = "None; the distances between samples are ready-made"
        if self.groups:
            networks = self.network_sizes
            size = f"{span(networks['genes'])} genes and {span(networks['edges'])} edges"
            contents["Network"] = f"{size}, weighted for {name_some(self.groups, most=6)}"
        return contents

    def about(self) -> dict[str, object]:
        """What every export says of its origin."""
        mark = {"warning": SIMULATED} if self.simulated else {}
        return {**mark, "study": self.title, "source": self.source, "made by": _made_by()}


@cache  # every table asks, and the answer is read from disk
def _made_by() -> str:
    return f"RicciScope {version('ricciscope')}"


def span(counts: pd.Series) -> str:
    """One number, or the lowest to the highest."""
    return " to ".join(f"{count:,}" for count in sorted({counts.min(), counts.max()}))


@slow("Weighting the network")
def _weighted(study: Study, group: str) -> tuple[nx.Graph, NetworkArrays]:
    network = study.networks.get(group) or weight_quietly(
        study.expression_of(group), study.curvature_graph
    )
    return network, as_arrays(network)
