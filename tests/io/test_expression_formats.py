"""GEO's files, R data, h5ad, and cohorts that come in several files."""

import gzip
import io
import tarfile

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from ricciscope.errors import AmbiguousError, InputError
from ricciscope.io.expression import read_expression
from ricciscope.io.receipts import items_of

# Each tool's file name, what stands above its genes, and a gene's row.
TOOLS = {
    "salmon": (
        "{}/quant.genes.sf",
        "Name\tLength\tEffectiveLength\tTPM\tNumReads\n",
        "{g}\t900\t750.5\t{t}\t{c}",
    ),
    "kallisto": (
        "{}/abundance.tsv",
        "target_id\tlength\teff_length\test_counts\ttpm\n",
        "{g}\t900\t750.5\t{c}\t{t}",
    ),
    "RSEM": (
        "{}.genes.results",
        "gene_id\ttranscript_id(s)\tlength\teffective_length\texpected_count\tTPM\tFPKM\n",
        "{g}\tNM_000546,NM_000547\t900\t750.5\t{c}.00\t{t}\t1.5",
    ),
    "HTSeq": ("{}.htseq.counts", "", "{g}\t{c}"),
    "STAR": (
        "{}_ReadsPerGene.out.tab",
        "N_unmapped\t9\t9\t9\nN_noFeature\t7\t8\t9\n",
        "{g}\t{c}\t1\t2",
    ),
    "GDC before 2022": (
        "{}.rna_seq.star_gene_counts.tsv",
        "#gene\tunstranded\tstranded_first\tstranded_second\nN_unmapped\t9\t9\t9\n",
        "{g}\t{c}\t1\t2",
    ),
    "names last": ("{}.tsv", "NumReads\tTPM\tLength\tName\n", "{c}\t{t}\t900\t{g}"),
    "two columns": ("{}/counts.csv", "gene,count\n", "{g},{c}"),
    "one heading for all": ("{}.csv", "gene,patient 1\n", "{g},{c}"),
}


@pytest.fixture
def files_of(write, counts, linear):
    def files_of(tool):
        name, top, row = TOOLS[tool]
        end = "__no_feature\t99999\n" * (tool == "HTSeq")
        rows = {
            sample: [row.format(g=g, c=c, t=linear[sample][g]) for g, c in counts[sample].items()]
            for sample in counts
        }
        return [write(top + "\n".join([*rows[s], end]), "run/" + name.format(s)) for s in counts]

    return files_of


def assert_read(read, table):
    assert_frame_equal(read.as_read, table.astype(float), check_names=False)


@pytest.mark.parametrize("tool", TOOLS)
def test_a_file_for_each_sample(files_of, tmp_path, counts, tool):
    files = files_of(tool)
    cohort = read_expression(files)
    assert_read(cohort, counts)
    assert cohort.scale == "counts"
    assert_frame_equal(read_expression(tmp_path / "run", like=cohort).values, cohort.values)
    assert_frame_equal(read_expression(files[1:3], like=cohort).values, cohort.values[["S2", "S3"]])


def test_new_patients_get_the_measure_of_their_cohort(files_of, linear):
    files = files_of("salmon")
    cohort = read_expression(files, measure="tpm")
    assert_read(cohort, linear)
    assert_read(read_expression(files[0], like=cohort), linear[["S1"]])


def test_an_archive_stays_in_its_folder(files_of, tmp_path, counts):
    with tarfile.open(tmp_path / "download.tar.gz", "w:gz") as archive:
        for file in files_of("HTSeq"):
            packed = gzip.compress(file.read_bytes())
            member = tarfile.TarInfo(f"../{file.name}.gz")
            member.size = len(packed)
            archive.addfile(member, io.BytesIO(packed))
        archive.add(file, "MANIFEST.txt")
    read = read_expression(tmp_path / "download.tar.gz")
    assert_read(read, counts)
    assert items_of(read.receipt, "file")[0] == "download.tar.gz"


def test_tables_are_joined_by_gene(write, linear):
    table = pd.concat([linear, 2 * linear[:1]])
    tumours = write(table.iloc[:, :3].to_csv(), "tumours.csv")
    normals = table.iloc[[0, *range(15, 0, -1), 16], 3:]
    read = read_expression([tumours, write(normals.to_csv(), "normals.csv")])
    assert_read(read, table)
    assert list(read.annotations["file"]) == ["tumours"] * 3 + ["normals"] * 3
    paired = write(normals.set_axis(["S1", "S2", "S3"], axis=1).to_csv(), "normals.csv")
    assert list(read_expression([tumours, paired]).values)[::3] == ["S1 (tumours)", "S1 (normals)"]
    for other, fault in [
        (np.log2(normals), "scales differ"),
        (normals.rename("X{}".format), "other genes"),
    ]:
        with pytest.raises(InputError, match=fault):
            read_expression([tumours, write(other.to_csv(), "normals.csv")])


def series(about="", rows="11\t1.5\t2\n12\t3\t4\n"):
    return (
        f'!Series_title\t"x"\n\n{about}!Sample_platform_id\t"GPL1"\t"GPL1"\n'
        f'!series_matrix_table_begin\n"ID_REF"\t"GSM1"\t"GSM2"\n{rows}!series_matrix_table_end\n'
    )


def soft(accession, rows, organism="Homo sapiens"):
    return (
        f"^PLATFORM = {accession}\n!Platform_organism = {organism}\n#ID = \n"
        f"!platform_table_begin\nID\tGene Symbol\n{rows}!platform_table_end\n"
    )


def test_every_characteristic_is_kept(write):
    about = (
        '!Sample_source_name_ch1\t"biopsy\rfrozen"\t"biopsy\nfresh"\n'
        '!Sample_characteristics_ch1\t"tissue: tumour"\t"male"\n'
        '!Sample_characteristics_ch1\t"tissue: bone"\t"tissue: normal"\n'
        '!Sample_characteristics_ch1\t"female"\t"young"\n'
        '!Sample_characteristics_ch2\t"tissue: pool"\t"tissue: pool"\n'
    )
    read = read_expression(write(series(about, "TP53\t1.5\t2\nJUN\t3\t4\n")))
    assert read.annotations.to_dict("list") == {
        "source_name": ["biopsy frozen", "biopsy fresh"],
        "tissue": ["tumour", "normal"],
        "characteristics": ["female", "male"],
        "tissue 2": ["bone", ""],
        "characteristics 2": ["", "young"],
        "tissue (ch2)": ["pool", "pool"],
    }


@pytest.mark.parametrize(
    "platform",
    [
        soft("GPL1", "11\tTP53\n12\tJUN\n"),
        "^DATABASE = GeoMiame\n"
        + soft("GPL2", "11\tMYC\n12\tERG\n")
        + soft("GPL1", "11\tTP53\n12\tJUN\n")
        + "^SAMPLE = GSM1\n!sample_table_begin\nID_REF\tVALUE\tCALL\n11\t5\tP\n!sample_table_end\n",
        "ID\tENTREZ_GENE_ID\tGene Name\n11\t7157\ttumor protein p53\n12\t3725\tjun oncogene\n",
        "ID\tSPOT_ID\tSPOT_ID\n11\tCoding\tNM_1 // RefSeq // Homo sapiens (p53) (TP53), mRNA."
        " // chr17 /// ENST1 // ENSEMBL // p53 // chr17\n"
        "12\tCoding\tNM_2 // RefSeq // Homo sapiens AP-1/jun (JUN), variant 1, mRNA. // chr1\n",
    ],
)
def test_platforms(write, id_table, platform):
    read = read_expression(write(series()), platform=write(platform, "platform.soft"))
    assert list(read.values.index) == ["TP53", "JUN"]
    assert items_of(read.receipt, "file") == ["table.txt", "platform.soft"]


def test_a_cut_platform_is_pointed_out(write):
    read = read_expression(write(series()), platform=write(soft("GPL1", "11\tTP53\n"), "p.txt"))
    assert items_of([entry for entry in read.receipt if entry["warning"]], "large-loss") == ["12"]


@pytest.mark.parametrize(
    ("matrix", "platform", "message"),
    [
        (
            series('!Sample_organism_ch1\t"Mus musculus"\t"Mus musculus"\n'),
            soft("GPL1", "11\tJUN\n"),
            "Mus musculus",
        ),
        (series(), soft("GPL1", "11\tJUN\n", "Danio rerio"), "Danio rerio"),
        (series(rows="1\t1.5\t2\n"), soft("GPL2", "1\tJUN\n"), "describes GPL2"),
        (series(), series(), "series matrix, but was given as the platform"),
        (series(), "^PLATFORM = GPL1\n!Platform_title = sequencer\n", "no table of probes"),
        (
            series('!Series_supplementary_file\t"ftp://a/counts.gz"\n', ""),
            soft("GPL1", "1\tJUN\n"),
            "a/counts.gz",
        ),
    ],
)
def test_a_series_of_no_use(write, matrix, platform, message):
    with pytest.raises(InputError, match=message):
        read_expression(write(matrix), platform=write(platform, "platform.txt"))


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:The 'future.infer_string' option")  # anndata's own use of it
@pytest.mark.parametrize("base", [None, 10])
def test_scanpys_logarithm_and_layers(tmp_path, linear, base):
    from anndata import AnnData, settings

    logs = np.log1p(linear.T) / np.log(base or np.e)
    cells = AnnData(logs, layers={"tpm": linear.T.to_numpy()}, uns={"log1p": {"base": base}})
    with settings.override(allow_write_nullable_strings=True):
        cells.write_h5ad(tmp_path / "a.h5ad")
    for measure in (None, "tpm"):
        read = read_expression(tmp_path / "a.h5ad", measure=measure)
        assert_frame_equal(read.values, np.log2(linear + 1))


@pytest.mark.slow
def test_r_objects(tmp_path, linear):
    import rdata

    def plain(frame):
        return frame.set_axis(frame.index.astype(object)).set_axis(
            frame.columns.astype(object), axis=1
        )

    rdata.write_rds(tmp_path / "a.rds", plain(linear))
    assert_read(read_expression(tmp_path / "a.rds"), linear)
    rdata.write_rda(tmp_path / "a.RData", {"tpm": plain(linear), "fpkm": plain(linear / 2)})
    with pytest.raises(AmbiguousError, match="measure='fpkm'"):
        read_expression(tmp_path / "a.RData")
    assert_read(read_expression(tmp_path / "a.RData", measure="tpm"), linear)


@pytest.mark.slow
def test_a_real_list_with_clinical_columns(public_file):
    gliomas = read_expression(public_file("Freije.Rds"))
    assert (gliomas.as_read.shape, gliomas.scale) == ((12713, 85), "log")
    assert list(gliomas.annotations.iloc[0][["Histology", "survival"]]) == ["GBM", "6.2"]


def test_the_questions_on_classes_and_platforms_name_its_own_keywords(write, linear, tmp_path):
    probes = [f"{n}_at" for n in range(len(linear))]
    with pd.ExcelWriter(platform := tmp_path / "array.xlsx") as book:
        for name, genes in (("old", linear.index[::-1]), ("new", linear.index)):
            table = pd.DataFrame({"ID": probes, "Gene Symbol": genes})
            table.to_excel(book, sheet_name=name, index=False)
    path = write(linear.set_axis(probes).to_csv())
    given = {"platform": platform, "classes": write("6 2 1\n# T N\n1 1 1 0 0 0\n", "a.cls")}
    for option, answer in (("platform_worksheet", "new"), ("class_order", "number")):
        with pytest.raises(InputError, match=f"{option}='{answer}'"):
            read_expression(path, **given)
        given[option] = answer
    read = read_expression(path, **given)
    assert list(read.values.index) == list(linear.index)
    assert "".join(read.annotations["class"]) == "NNNTTT"
