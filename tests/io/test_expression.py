import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from ricciscope.errors import InputError
from ricciscope.io.expression import expression_from_frame, read_expression
from ricciscope.io.expression.normalisation import Normalisation
from ricciscope.io.tables.r_data import read_r_data

FORMS = {
    "plain": lambda f: f.to_csv(),
    "no corner": lambda f: f.to_csv(index_label=""),
    "lower case": lambda f: f.rename(index=str.lower).to_csv(),
    "two unnamed columns": lambda f: f.set_index([f.index.str.lower(), f.index]).to_csv(
        index_label=["", ""]
    ),
    "transposed": lambda f: f.T.to_csv(),
    "transposed with groups": lambda f: f.T.assign(group="EWS", age=12).to_csv(),
    "row numbers": lambda f: f.reset_index().to_csv(),
    "genes last": lambda f: f.assign(symbol=f.index).to_csv(index=False),
    "annotated": lambda f: f.assign(Length=900, biotype="coding", Entrez_Gene_Id=7).to_csv(),
    "totals": lambda f: pd.concat([f, f.sum().to_frame("Total").T]).assign(Mean=1).to_csv(),
    "groups on top": lambda f: ",EWS,,,OST,,\n" + f.to_csv(),
    "GCT": lambda f: (
        "#1.2\n16\t6\n" + f.set_index(f.index.str.lower(), append=True).to_csv(sep="\t")
    ),
}
SCALES = {
    "counts": lambda counts: counts,
    "linear": lambda counts: counts / 7.3,
    "log": lambda counts: np.log2(counts) - 8,
    "centred": lambda counts: np.log2(counts.div(counts.mean(axis=1), axis=0)),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("machine", ["offline", "id_table"])
def test_forms_of_one_table(write, linear, request, machine, form):
    request.getfixturevalue(machine)
    assert_frame_equal(read_expression(write(FORMS[form](linear))).values, np.log2(linear + 1))


@pytest.mark.parametrize("scale", SCALES)
def test_a_sample_alone_gets_its_values_in_the_stored_cohort(write, tmp_path, counts, scale):
    table = SCALES[scale](counts).astype(float)
    table.iloc[2, 1] = np.nan
    table.loc["tp53"] = table.iloc[5]
    cohort = read_expression(write(table.to_csv()))
    assert cohort.scale == scale

    def stored(frame):
        frame.to_parquet(tmp_path / "part.parquet")
        return pd.read_parquet(tmp_path / "part.parquet")

    fit = cohort.normalisation
    fit = Normalisation(
        stored(fit.means.to_frame("x"))["x"],
        None if fit.reference is None else stored(fit.reference.to_frame("x"))["x"],
        json.loads(json.dumps(fit.trend)),
    )
    frames = {name: stored(getattr(cohort, name)) for name in ("values", "as_read", "genes")}
    cohort = replace(
        cohort, normalisation=fit, receipt=json.loads(json.dumps(cohort.receipt)), **frames
    )
    for sample in table:
        alone = read_expression(write(table[[sample]].iloc[::-1].to_csv()), like=cohort)
        assert_frame_equal(alone.values, cohort.values[[sample]])


@pytest.mark.parametrize(("ours", "theirs"), [(a, b) for a in SCALES for b in SCALES if a != b])
def test_another_scale_is_refused(counts, ours, theirs):
    cohort = expression_from_frame(SCALES[ours](counts + np.arange(16)[:, None] * 50))
    with pytest.raises(InputError, match="scale"):
        expression_from_frame(SCALES[theirs](counts * 3)[["S1"]], like=cohort)


def test_other_units_or_few_genes_are_refused(linear, items):
    cohort = expression_from_frame(linear)
    with pytest.raises(InputError, match="S1 is on another scale"):
        expression_from_frame(linear * 33.3, like=cohort)
    with pytest.raises(InputError, match="lacks 8 of the cohort's 16 genes"):
        expression_from_frame(linear[8:], like=cohort)
    new = expression_from_frame(linear[1:], like=cohort)
    assert items(new.receipt, "Absent genes") == ["TP53"]
    np.testing.assert_allclose(new.values.loc["TP53"], cohort.values.loc["TP53"].mean())


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::DeprecationWarning")  # of pydeseq2's own calls to pandas
@pytest.mark.parametrize("extra_poisson", [0, 8])
def test_counts_get_pydeseq2s_transform(offline, extra_poisson):
    from pydeseq2.dds import DeseqDataSet

    rng = np.random.default_rng(1)
    means = np.geomspace(60, 5000, 100)[:, None] * rng.uniform(0.7, 1.5, 8)
    size = 1 / (0.05 + extra_poisson / means)
    counts = pd.DataFrame(rng.negative_binomial(size, size / (size + means)))
    counts = counts.rename(index="G{}".format, columns="S{}".format)
    design = pd.DataFrame(index=counts.columns)
    fit = DeseqDataSet(counts=counts.T, metadata=design, design="~1", n_cpus=1, quiet=True)
    fit.vst()
    counts.loc["RARE"] = [9, 9, 9, 9, 9, 50, 50, 50]
    np.testing.assert_allclose(expression_from_frame(counts).values, fit.layers["vst_counts"].T)


def test_gaps_repeats_and_dates(write, items):
    text = "gene,A,B,C\nTP53,1.5,NA,2.5\nJUN,,,3\nMYC,1,2,3\nmyc,3,4,5\n1-Mar,1,1,1\n"
    result = read_expression(write(text))
    assert result.values.T.to_dict("list") == {"TP53": [1.5, 2, 2.5], "MYC": [2, 3, 4]}
    labels = ["Missing values", "Genes with gaps", "Repeated genes", "Dates"]
    assert [items(result.receipt, x) for x in labels] == [["TP53"], ["JUN"], ["MYC"], ["1-Mar"]]


def test_overrides(write, counts):
    result = read_expression(write(counts.to_csv()), scale="linear", genes_in="columns")
    np.testing.assert_allclose(result.values, np.log2(counts.T + 1))


@pytest.mark.parametrize("names", [("7157", "3725"), ("ENSG00000141510.4", "ENSG00000177606")])
def test_ids(write, id_table, names):
    path = write("gene_id,A,B\n{},1.5,2\n{},3,4\n".format(*names))
    assert list(read_expression(path).values.index) == ["TP53", "JUN"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("gene,A,A\nTP53,1,2\n", "more than one sample called A"),
        ("gene,A,B\nTP53,1,2\nMYC,1,2\nJUN,1", "row 4 has fewer cells"),
        ("TP53,1.5,2\nJUN,3,4\n", "no header"),
        ("A,B\n7157,20\n3725,40\n", "no column of gene names"),
        ("gene,A,B\nTP53,1,2 TPM\nJUN,3,4 TPM\n", "row 2, column B"),
        ("gene,sample,value\nTP53,A,1\nTP53,B,2\n", "Pivot"),
        ("Name,Length,TPM,NumReads\nENST00000269305.9,1,2,3\n", "each transcript.*tximport"),
        ("tx,gene_id,A,B\nNM_000546,TP53,1,2\nNM_001126112,TP53,3,4\n", "each transcript"),
        ("Length,TPM,NumReads\n7157,2,3\n", "no column of gene names"),
        ("id,A,B\nENST00000269305,1,2\n", "each transcript"),
        ("sample,group,age\nS1,a,12\nS2,b,15\n", "a sample sheet"),
        ("4 2 1\n# a b\n0 0 1 1\n", "a CLS file"),
        ("ID,A,B\n1007_s_at,1,2\n1053_at,3,4\n", "by probe"),
        ("#1.2\n3\t1\nName\tDescription\tA\nTP53\tna\t1\n", "announces 3 genes"),
    ],
)
def test_faults_are_named(write, text, message):
    with pytest.raises(InputError, match=f"table.txt.*{message}"):
        read_expression(write(text))


@pytest.mark.parametrize(
    "annotation",
    [
        "^Annotation\n#ID = probe\n!platform_table_begin\nID\tGene title\tGene symbol\n"
        "7157\tjun\tJUN\n22\ttwo\tMYC///ERG\n33\t\t\n!platform_table_end\n",
        "ID\tseqname\tgene_assignment\n7157\tchr1\tNM_1 // JUN // jun /// NM_2 // JUN // jun\n"
        "22\tchr2\tNM_3 // MYC // myc /// NM_4 // ERG // erg\n33\tchr3\t---\n",
    ],
)
def test_numbered_probes_are_not_entrez_ids(write, annotation):
    table = '"ID_REF"\t"GSM1"\t"GSM2"\n7157\t1.5\t2\n22\t3\t4\n33\t5\t6\n'
    path = write(f'!Sample_platform_id\t"GPL1"\t"GPL1"\n!series_matrix_table_begin\n{table}')
    with pytest.raises(InputError, match="annotation file of GPL1"):
        read_expression(path)
    cohort = read_expression(path, platform=write(annotation, "GPL1.annot"))
    assert cohort.values.T.to_dict("list") == {"JUN": [1.5, 2]}
    assert_frame_equal(read_expression(path, like=cohort).values, cohort.values)


def test_gct_with_sample_fields(write):
    text = "#1.3\n2\t2\t1\t1\nid\tscore\tA\tB\ngroup\tna\tx\ty\nTP53\t9\t1.5\t2\nJUN\t9\t3\t4\n"
    result = read_expression(write(text))
    assert result.values.to_dict("list") == {"A": [1.5, 3], "B": [2, 4]}
    assert result.annotations.to_dict() == {"group": {"A": "x", "B": "y"}}


def test_a_folder_of_gdc_files(write, tmp_path, counts):
    files = []
    for sample, column in counts.items():
        rows = [f"ENSG{n:011}.1\t{g}\t{c}\t0.5\n" for n, (g, c) in enumerate(column.items())]
        text = "gene_id\tgene_name\tunstranded\ttpm_unstranded\nN_unmapped\t\t99\t\n" + "".join(
            rows
        )
        files.append(write(text, f"{sample}/{sample}.rna_seq.augmented_star_gene_counts.tsv"))
    write("File Name\tSample ID\n", "gdc_sample_sheet.tsv")
    for given in (tmp_path, files):
        assert_frame_equal(read_expression(given).values, expression_from_frame(counts).values)


@pytest.mark.filterwarnings("ignore:The 'future.infer_string' option")  # anndata's own use of it
def test_h5ad(tmp_path, linear):
    from anndata import AnnData, settings
    from scipy.sparse import csr_matrix

    # The anndata that allows pandas 3 on Python 3.11 cannot write its text type.
    obs = pd.DataFrame({"group": pd.Categorical([*"aabbc", None])}, linear.columns.astype(object))
    obs["group"] = obs["group"].cat.rename_categories(pd.Index([*"abc"], dtype=object))
    var = pd.DataFrame(
        {"gene_symbols": list(linear.index)},
        pd.Index([f"ENSG{n:011}" for n in range(16)], dtype=object),
        dtype=object,
    )
    with settings.override(allow_write_nullable_strings=True):
        AnnData(csr_matrix(linear.T, dtype=np.float32), obs, var).write_h5ad(tmp_path / "a.h5ad")
    result = read_expression(tmp_path / "a.h5ad")
    assert_frame_equal(result.values, np.log2(linear + 1))
    assert list(result.annotations["group"]) == [*"aabbc", ""]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "shape", "scale"),
    [
        ("formats/featureCounts.txt", (1378, 6), "counts"),
        ("formats/salmon.merged.gene_counts.tsv", (63140, 6), "counts"),
        ("formats/gdc_star_counts_excerpt.tsv.gz", (96, 1), "counts"),
        ("formats/cbioportal_data_expression_median.txt", (6, 526), "centred"),
        ("cohorts/armstrong_expression.csv.gz", (1843, 72), "linear"),
        ("cohorts/su_expression.csv.gz", (1332, 174), "linear"),
    ],
)
def test_real_files(public_file, write, name, shape, scale):
    cohort = read_expression(public_file(name))
    assert (cohort.as_read.shape, cohort.scale) == (shape, scale)
    alone = read_expression(write(cohort.as_read.iloc[:, -1:].to_csv()), like=cohort)
    assert_frame_equal(alone.values, cohort.values.iloc[:, -1:])


@pytest.mark.slow
def test_real_arrays(public_file):
    geo = read_expression(
        public_file("formats/GSE14520-GPL571_series_matrix.txt.gz"),
        platform=public_file("GPL96.rda"),
    )
    assert (geo.as_read.shape, geo.scale) == ((22268, 43), "log")
    assert geo.annotations["Tissue"].iloc[0] == "Liver Tumor Tissue"
    gct = read_expression(
        public_file("formats/Leukemia_hgu95av2.gct"),
        platform=public_file("formats/GPL8300.rda"),
        classes=public_file("formats/Leukemia.cls"),
    )
    assert (gct.as_read.shape, gct.scale, gct.values.min().min()) == ((12564, 48), "linear", 0)
    assert gct.annotations["class"].value_counts().to_dict() == {"ALL": 24, "AML": 24}


def test_real_files_of_no_use(public_file, id_table):
    with pytest.raises(InputError, match="supplementary file"):
        read_expression(public_file("formats/GSE201926_series_matrix_no_table.txt.gz"))
    with pytest.raises(InputError, match="another species: yeast"):
        read_expression(public_file("formats/salmon.merged.gene_counts.yeast.tsv"))


@pytest.mark.slow
def test_r_data(public_file):
    tcga = expression_from_frame(read_r_data(public_file("KIRP.RData")).to_pandas())
    assert (tcga.scale, tcga.values.shape[1]) == ("log", 64)
    table = read_r_data(public_file("nakayama.RData"))["x"].to_pandas()
    sarcomas = expression_from_frame(table, platform=public_file("GPL96.rda"))
    assert (sarcomas.scale, sarcomas.as_read.shape) == ("linear", (22283, 105))


@pytest.mark.parametrize(
    "names",
    [
        ["GC content", "gc_percent", "Gene % GC content", "percentage_gene_gc_content"],
        ["gene_length_bp", "EffectiveLength", "Gene start (bp)", "txEnd", "stop"],
        ["logFC", "AveExpr", "t", "P.Value", "adj.P.Val", "B"],
        ["log2FoldChange_T_vs_N", "pvalue_T_vs_N", "padj.1", "logCPM", "LR", "FDR q-val"],
    ],
)
def test_numeric_annotations_are_no_samples(write, linear, names):
    table = linear.assign(**{name: np.linspace(0.1, 0.9, len(linear)) for name in names})
    assert list(read_expression(write(table.to_csv())).values) == list(linear)


def test_samples_with_names_like_annotations_stay(write, linear):
    named = linear.set_axis(["B", "F", "treatment_end", "start_rep1", "GC1", "P"], axis=1)
    assert list(read_expression(write(named.to_csv())).values) == list(named)


def test_an_annotation_of_unknown_name_is_set_aside(write, simulated, items):
    table = simulated.expression.iloc[:, :8].assign(phylop=np.arange(389) % 7 + 0.5)
    read = read_expression(write(table.to_csv()))
    assert items(read.receipt, "Odd columns") == ["phylop"]
    assert "phylop" not in read.values


def test_fractions_are_read_as_parts_per_million(write, linear):
    shares = linear / linear.sum()
    read = read_expression(write(shares.to_csv()))
    assert read.scale == "linear"
    assert np.allclose(read.values, np.log2(shares * 1e6 + 1))


def test_a_files_own_labels_are_tidied(write, linear):
    table = linear.T.assign(subtype=["EWS", "ews", "EWS", "NA", "OST", "OST"]).rename_axis("sample")
    labels = read_expression(write(table.to_csv())).annotations["subtype"]
    assert list(labels) == ["EWS", "EWS", "EWS", "", "OST", "OST"]


def test_the_mask_marks_exactly_the_filled_cells(linear):
    def filled(read):
        assert read.imputed.index.equals(read.values.index)
        assert read.imputed.columns.equals(read.values.columns)
        return set(read.imputed.stack().loc[lambda cells: cells].index)

    table = pd.concat([linear, linear.loc[["MYC", "JUN"]]])
    table.loc[["TP53", "MYC"], "S2"] = np.nan
    table.iloc[-1, 0] = np.nan  # JUN's other row has a value
    cohort = expression_from_frame(table)
    assert filled(cohort) == {("TP53", "S2"), ("MYC", "S2")}
    # A measurement that happens to equal the cohort's mean is still a measurement.
    new = (2**cohort.normalisation.means - 1).to_frame("new").drop("ERG")
    new.loc["SYK"] = np.nan
    assert filled(expression_from_frame(new, like=cohort)) == {("ERG", "new"), ("SYK", "new")}
