"""Sample names, and how other tools respell them."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

_FILE_ENDING = re.compile(
    r"(\.rna_seq\.(augmented_)?star_gene_counts|[._]?Aligned\.[\w.]+|\.sorted|[._]?ReadsPerGene\.out"
    r"|(?<![^._/\\])(quant(\.genes)?|abundance)|(\.rsem)?\.genes|\.htseq)?"
    r"\.(bam|sam|cram|tsv|txt|cel|csv|xlsx|tab|sf|results|counts?)(\.gz)?$",
    re.IGNORECASE,
)
_TCGA_PATIENT_LENGTH = 12


def names_from_paths(paths: Sequence[str]) -> list[str]:
    """Short names for samples that are named by their files. Other names stay.

    >>> names_from_paths(["/runs/a/T1.bam", "/runs/b/T2.sorted.bam"])
    ['T1', 'T2']
    >>> names_from_paths(["T1/Aligned.out.bam", "T2/Aligned.out.bam"])
    ['T1', 'T2']
    """
    return _shortest_names(paths) if all(map(_FILE_ENDING.search, paths)) else list(paths)


def names_of_files(paths: Sequence[Path]) -> list[str]:
    """Names for samples that have a file each: the files' own, or else their folders'.

    >>> names_of_files([Path("T1/salmon/quant.genes.sf"), Path("T2/salmon/quant.genes.sf")])
    ['T1', 'T2']
    """
    return _shortest_names([str(path.absolute()) for path in paths])


def _shortest_names(paths: Sequence[str]) -> list[str]:
    parts = [re.split(r"[/\\]", _FILE_ENDING.sub("", path).rstrip("._/\\"))[::-1] for path in paths]
    levels = list(zip(*parts, strict=False))
    # Where neither tells them apart, a folder and a file together may: tumour/P1, normal/P1.
    joined = [tuple("_".join(part[1::-1]) for part in parts)]
    for names in (*levels, *joined):
        if all(names) and len(set(names)) == len(names):
            return list(names)
    return list(paths)


def match_samples(samples: Iterable[str], ids: Iterable[str]) -> dict[str, str]:
    """Each sample's id in a sheet: the same text, else the only one that is spelled alike."""
    samples, exact = list(samples), set(ids) - {""}
    matches = {sample: sample for sample in samples if sample in exact}
    loose_ids, loose_samples = _unique_by(_loosen, exact), _unique_by(_loosen, samples)
    for loose, sample in loose_samples.items():
        # A TCGA barcode also answers to its beginning, down to the patient.
        shortest = _TCGA_PATIENT_LENGTH if loose.startswith("tcga.") else len(loose)
        for length in range(len(loose), shortest - 1, -1):
            if loose[:length] in loose_ids:
                matches.setdefault(sample, loose_ids[loose[:length]])
    return {sample: matches[sample] for sample in samples if sample in matches}


def _loosen(name: str) -> str:
    """R turns 01-A into X01.A, and Excel turns 007 into 7."""
    name = re.sub(r"[^\w+]|_", ".", names_from_paths([name])[0].casefold())
    return re.sub(r"^x?0*(?=\d)", "", name)


def _unique_by(spell: Callable[[str], str], names: Iterable[str]) -> dict[str, str]:
    pairs = [(spell(name), name) for name in names]
    counts = Counter(spelling for spelling, _ in pairs)
    return {spelling: name for spelling, name in pairs if counts[spelling] == 1}
