"""A study's drug targets and enrichment, from the catalogue and the user's reference files."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, TypeAlias

import pandas as pd

from ricciscope.errors import DownloadError, InputError, name_some
from ricciscope.io import catalogue
from ricciscope.io.genes import ID_TABLE, human_genes, to_symbols
from ricciscope.io.references.drugs import CATALOGUE_FILE, CORRECTION, catalogue_drugs
from ricciscope.io.references.gene_sets import catalogue_gene_sets
from ricciscope.jobs import slow
from ricciscope.perturb.ranking import Screen
from ricciscope.stats.screen_background import ScreenBackground
from ricciscope.study.model import ELKIN_2024, Study
from ricciscope.study.references import KINDS, Reference, kept_effects, references
from ricciscope.targets.dependency import MIN_LINES, dependency, disease_sizes
from ricciscope.targets.enrichment import enrich
from ricciscope.targets.evidence import Evidence, absent, drug_evidence, list_evidence, spelled_as
from ricciscope.targets.reported import reported_evidence
from ricciscope.targets.table import TargetTable, target_table

Background: TypeAlias = Literal["screened", "genome"]

BACKGROUNDS = {"screened": "Screened genes", "genome": "Whole genome"}
COLLECTIONS = {
    "Hallmark": ("h.all.v7.0.symbols.gmt", "MSigDB 7.0 (CC BY 4.0)"),
    "Reactome": ("c2.cp.reactome.v7.0.symbols.gmt", "Reactome, via MSigDB 7.0 (CC BY 4.0)"),
    "GO": (
        "enrichr.GO_Biological_Process_2021.gmt",
        "Gene Ontology biological process 2021, via Enrichr (CC BY 4.0)",
    ),
}
_OWN = "{} (yours)"
_EWING_DISEASE = "Ewing Sarcoma"
_DEPMAP_KINDS = ("gene_effects", "cell_lines")

_attempt = 0  # at the catalogue's files; a failure is remembered under it


@dataclass(frozen=True, eq=False)
class Enrichment:
    """The table of `enrich`, with the `genes` that were tested and those `left_out`."""

    table: pd.DataFrame
    genes: list[str]
    left_out: list[str]
    collection: str
    source: str
    background: Background
    background_size: int
    are_candidates: bool

    @property
    def settings(self) -> dict[str, object]:
        return {
            "tested genes": " ".join(self.genes),
            "gene sets": f"{self.collection}: {self.source}",
            "background": BACKGROUNDS[self.background],
            "background genes": self.background_size,
        }


def targets(
    study: Study,
    group: str | None,
    screen: Screen,
    *,
    disease: str | None = None,
    background: ScreenBackground | None = None,
) -> TargetTable:
    """The candidates of a group's `screens.knockouts`, with all that is known of them.

    `disease` is one of `diseases()`; the Ewing study's own is chosen for it. A simulated study
    gets no columns from real sources. `screens.background` adds what wiring alone gives, and the
    filter "beyond_wiring".
    """
    genes, evidence = screen.candidates.index, []
    if study.expression is not None:
        medians = study.expression_of(study.choose_group(group)).reindex(genes).median(axis=1)
        evidence.append(Evidence(medians.to_frame("median_expression"), study.title))
    if study.simulated:
        return target_table(screen, evidence, background=background)
    if study.publication == ELKIN_2024:
        evidence.append(reported_evidence(genes))
    disease = disease or usual_disease(study)
    *lists, needed, drugs = _looked_up(genes, disease)
    of_others = partial(_looked_up, screen.delta.index.drop(genes), disease)
    tested = None if needed.advice else disease
    return target_table(screen, [*evidence, *lists, needed, drugs], tested, background, of_others)


def evidence_on(
    study: Study, screen: Screen, gene: str, *, disease: str | None = None
) -> list[Evidence]:
    """What the sources say of any gene of the screen's network; of a simulated one, nothing.

    A dependency's q is over the candidates, as in `targets`, or else over all the other genes.
    """
    if study.simulated:
        return []
    candidates = screen.candidates.index
    peers = candidates if gene in candidates else screen.hops.index.drop(candidates)
    reported = [reported_evidence(peers)] if study.publication == ELKIN_2024 else []
    return [*reported, *_looked_up(peers, disease or usual_disease(study))]


def diseases() -> pd.Series:
    """The number of cell lines of each disease that can be tested; empty without DepMap's files."""
    files = _depmap()
    if len(files) < len(_DEPMAP_KINDS):
        return pd.Series(name="lines", dtype=int)
    return disease_sizes(kept_effects(files["gene_effects"], []), _lines(files))


def usual_disease(study: Study) -> str | None:
    """The disease that is tested until another is chosen."""
    return (
        _EWING_DISEASE if study.publication == ELKIN_2024 and _EWING_DISEASE in diseases() else None
    )


def collections() -> list[str]:
    """The names of the catalogue's collections of gene sets, then the user's."""
    return [*COLLECTIONS, *(_OWN.format(kept.name) for kept in references("gene_sets"))]


def enrichment(
    screen: Screen,
    collection: str,
    *,
    genes: Iterable[str] | None = None,
    background: Background = "screened",
) -> pd.DataFrame:
    """`enrich` for a knockout screen's candidates, or other `genes`. `.attrs` has the settings."""
    found = enrichment_result(screen, collection, genes, background)
    found.table.attrs |= found.settings
    return found.table


def enrichment_result(
    screen: Screen, collection: str, genes: Iterable[str] | None, background: Background
) -> Enrichment:
    """A watched gene was not screened, so it joins the background only if it is among `genes`.

    The genome is every protein-coding gene, and any other that was screened.
    """
    if background not in BACKGROUNDS:
        raise InputError(f'background must be "screened" or "genome", not {background!r}.')
    sets, source = _collection(collection)
    named = list(screen.candidates.index if genes is None else genes)
    screened = [*screen.delta.index, *set(screen.watched).intersection(named)]
    symbols = to_symbols([*screened, *named])
    chosen, pool = ({symbols.get(gene, gene) for gene in some} for some in (named, screened))
    if background == "genome":
        pool |= _from_catalogue(ID_TABLE, human_genes)
    table = enrich(chosen, sets, background=pool)
    tested, left_out = sorted(chosen & pool), sorted(chosen - pool)
    own = set(named) <= set(screen.candidates.index)
    return Enrichment(table, tested, left_out, collection, source, background, len(pool), own)


def retry_downloads() -> None:
    """A catalogue file that could not be had is not asked for again, until this is called."""
    global _attempt
    _attempt += 1


def _looked_up(genes: pd.Index, disease: str | None) -> list[Evidence]:
    """From the sources that cover any gene: the user's lists, then dependency, then drugs."""
    lists = [
        list_evidence(genes, kept.name, set(kept.table()["gene"]), kept.source)
        for kept in references("gene_list")
    ]
    return [*lists, _dependency(genes, disease), _drugs(genes)]


def _drugs(genes: pd.Index) -> Evidence:
    for kept in references("drugs"):
        return drug_evidence(genes, kept.table(), kept.source)
    try:
        drugs = _from_catalogue(CATALOGUE_FILE, catalogue_drugs)
    except DownloadError as error:
        return absent(genes, "has_drug", f"{error} Or add interactions.tsv from dgidb.org.")
    return drug_evidence(genes, drugs, f"DGIdb, as packaged in PANACEA. {CORRECTION}")


def _dependency(genes: pd.Index, disease: str | None) -> Evidence:
    files = _depmap()
    if lacking := [KINDS[kind].label for kind in _DEPMAP_KINDS if kind not in files]:
        return absent(genes, "dependent", f"Add {name_some(lacking)}, from depmap.org/portal.")
    if disease is None and diseases().empty:
        advice = f"No disease in your files has {MIN_LINES} screened cell lines. Add fuller ones."
        return absent(genes, "dependent", advice)
    if disease is None:
        return absent(genes, "dependent", "Choose a disease to test its cell lines.")
    effects = kept_effects(files["gene_effects"], [*genes, *to_symbols(genes).values()])
    rows = effects.reindex(spelled_as(genes, set(effects.index))).set_axis(genes)
    source = f"DepMap, {disease} against other cell lines. {files['gene_effects'].source}"
    return Evidence(dependency(rows, _lines(files), disease), source, ["dependent"], ["dependent"])


def _depmap() -> dict[str, Reference]:
    return {kind: kept for kind in _DEPMAP_KINDS for kept in references(kind)}


def _lines(files: dict[str, Reference]) -> pd.Series:
    return files["cell_lines"].table().set_index("line")["disease"]


def _collection(name: str) -> tuple[Mapping[str, Iterable[str]], str]:
    if name in COLLECTIONS:
        file, source = COLLECTIONS[name]
        return _from_catalogue(file, catalogue_gene_sets, file), source
    for kept in references("gene_sets"):
        if name == _OWN.format(kept.name):
            return dict(kept.table().to_numpy()), kept.source
    raise InputError(
        f"There are no gene sets called {name}. Choose {name_some(collections(), 12)}."
    )


def _from_catalogue(name: str, read: Callable[..., Any], *given: str) -> Any:
    """What `read` gives or its failure, remembered until the file `name` appears or changes."""
    path = catalogue.data_folder() / name
    state = path, path.stat().st_mtime_ns if path.is_file() else None, _attempt
    if isinstance(found := _read_once(state, read, *given), str):
        raise DownloadError(found)
    return found


@slow("Reading a public file")
def _read_once(_state: object, read: Callable[..., Any], *given: str) -> Any:
    try:
        return read(*given)
    except DownloadError as error:
        return str(error)
