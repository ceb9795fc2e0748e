"""Sample names, and how other tools respell them."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence

_FILE_ENDING = re.compile(
    r"(\.rna_seq\.augmented_star_gene_counts|[._]?Aligned\.[\w.]+|\.sorted)?"
    r"\.(bam|sam|cram|tsv|txt|cel)(\.gz)?$",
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
    if all(map(_FILE_ENDING.search, paths)):
        parts = [["", *re.split(r"[/\\]", _FILE_ENDING.sub("", path))] for path in paths]
        for names in ([part[-1] for part in parts], [part[-2] for part in parts]):
            if all(names) and len(set(names)) == len(names):
                return names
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
