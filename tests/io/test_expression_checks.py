"""What is asked of every matrix, whatever its format."""

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from ricciscope.errors import AmbiguousError, InputError
from ricciscope.io.expression import expression_from_frame, read_expression, rescale
from ricciscope.io.receipts import items_of


@pytest.fixture
def deep():
    """Counts of enough genes to judge a library by."""
    rng = np.random.default_rng(0)
    means = np.geomspace(30, 9000, 150)[:, None] * rng.gamma(20, 1 / 20, (150, 6))
    return pd.DataFrame(rng.poisson(means)).rename(index="G{}".format, columns="S{}".format)


@pytest.mark.parametrize(
    ("spell", "species"),
    [
        (lambda n, gene: gene.capitalize(), "mouse or rat"),
        (lambda n, gene: f"ENSMUSG{n:011}", "mouse"),
        (lambda n, gene: f"FBgn{n:07}", "fruit fly"),
        (lambda n, gene: gene if n % 2 else f"YAL{n:03}W", "yeast"),
        (lambda n, gene: gene if n % 2 else f"GM{n + 1000}", "mouse, in capitals"),
    ],
)
@pytest.mark.parametrize("machine", ["offline", "id_table"])
def test_another_species_is_refused_by_name(linear, request, machine, spell, species):
    request.getfixturevalue(machine)
    linear.index = [spell(*pair) for pair in enumerate(linear.index)]
    with pytest.raises(InputError, match=f"another species: {species} "):
        expression_from_frame(linear)


def test_a_xenografts_mouse_genes_are_not_merged_with_the_human(linear, id_table):
    both = pd.concat([linear, 3 * linear.rename(index=str.capitalize)])
    assert_frame_equal(expression_from_frame(both).values, np.log2(linear + 1))


@pytest.mark.parametrize(
    ("first", "second"), [("{}", "{}_norm"), ("{}_counts", "{}_TPM"), ("raw.{}", "FPKM.{}")]
)
def test_counts_are_chosen_among_a_samples_measures(write, counts, linear, first, second):
    table = counts.rename(columns=first.format).join(linear.rename(columns=second.format))
    table = table.assign(total_reads=counts.sum(axis=1), mean_norm=linear.mean(axis=1))
    path = write(table.to_csv())
    assert_frame_equal(read_expression(path).as_read, counts.astype(float), check_names=False)
    for options in ({"measure": second.format("").strip("._")}, {"scale": "linear"}):
        assert_frame_equal(read_expression(path, **options).values, np.log2(linear + 1))


def test_two_normalised_measures_are_asked_about(write, linear):
    path = write(linear.add_suffix("_TPM").join(linear.add_suffix("_FPKM") * 0.7).to_csv())
    with pytest.raises(AmbiguousError) as asked:
        read_expression(path)
    assert (asked.value.option, [r.value for r in asked.value.readings]) == (
        "measure",
        ["TPM", "FPKM"],
    )
    assert asked.value.readings[0].rows[0][:2] == ["gene", "S1"]
    with pytest.raises(InputError, match="no measure “CPM”"):
        read_expression(path, measure="CPM")


def test_normal_tissue_is_no_second_measure(write, deep):
    named = (deep / 7.3).set_axis(["A", "B", "C", "A_norm", "B_norm", "C_norm"], axis=1)
    assert list(read_expression(write(named.to_csv(index_label="gene"))).values) == list(named)


@pytest.mark.parametrize("summary", ["sum", "mean"])
def test_a_summary_of_any_name_is_set_aside(linear, summary):
    read = expression_from_frame(linear.assign(all=linear.agg(summary, axis=1).round(2)))
    assert list(read.values) == list(linear)


def test_a_second_header_row(write, linear):
    def read(table, row):
        header, rest = table.to_csv(index_label="Hybridization REF").split("\n", 1)
        return read_expression(write(f"{header}\n{row}\n{rest}"), measure="RPKM")

    assert_frame_equal(
        read(linear, "gene_id" + ",normalized_count" * 6).values, np.log2(linear + 1)
    )
    assert list(read(linear, "group,a,a,a,b,b,b").annotations["group"]) == list("aaabbb")
    both = read(pd.concat([2 * linear, linear], axis=1), "gene" + ",raw_counts" * 6 + ",RPKM" * 6)
    assert_frame_equal(both.values, np.log2(linear + 1))


def test_a_clinical_column_named_like_a_gene(write, linear, id_table):
    table = linear.T.assign(MYCN=[0, 1, 0, 0, 1, 1], AR=[3, 0, 2, 1, 1, 0], recurrence=np.nan)
    read = read_expression(write(table.to_csv()))
    assert_frame_equal(read.values, np.log2(linear + 1))
    assert list(read.annotations["MYCN"]) == list("010011")


@pytest.mark.slow
@pytest.mark.parametrize("share", [0, 0.002])
def test_a_failed_library_is_named_and_can_be_left_out(write, deep, share):
    deep = deep.rename(columns={"S1": "tumour, left"})
    path = write(deep.assign(S5=(deep["S5"] * share).round()).to_csv())
    with pytest.raises(AmbiguousError, match="S5 is empty or failed") as asked:
        read_expression(path, leave_out=["tumour, left"])
    reading, *keeping = asked.value.readings
    assert len(keeping) == (share > 0)
    cohort = read_expression(path, **{asked.value.option: reading.value})
    assert_frame_equal(cohort.values, expression_from_frame(deep[["S0", "S2", "S3", "S4"]]).values)
    with pytest.raises(AmbiguousError, match="S5"):
        read_expression(path, like=cohort)
    with pytest.raises(InputError, match="no sample S9"):
        read_expression(path, leave_out="S9")


def test_a_weak_library_can_be_kept_but_an_empty_one_cannot(deep):
    table = (deep / 7.3).assign(S4=0, S5=lambda table: table["S5"].where(np.arange(150) > 140, 0))
    with pytest.raises(AmbiguousError) as asked:
        expression_from_frame(table)
    assert [one.value for one in asked.value.readings] == ["S4,S5", "S4,nothing else"]
    kept = expression_from_frame(table, leave_out="S4,nothing else")
    assert list(kept.values) == ["S0", "S1", "S2", "S3", "S5"]
    assert items_of([entry for entry in kept.receipt if entry["warning"]], "weak") == ["S5"]
    with pytest.raises(AmbiguousError, match="S4 is empty") as asked:
        expression_from_frame(table, leave_out="nothing else")
    assert [one.value for one in asked.value.readings] == ["S4,nothing else"]


def test_a_failed_library_is_found_among_tpm_and_estimated_counts(deep):
    tpm = (deep / 7.3).assign(S5=lambda table: table["S5"].where(np.arange(150) > 140, 0))
    estimated = (deep + (deep % 2) / 4).assign(S5=deep["S5"] // 500 + 1)
    for table in (tpm, estimated):
        with pytest.raises(AmbiguousError, match="S5 is empty or failed"):
            expression_from_frame(table)


def test_a_spoilt_sample_is_pointed_out_but_stays(deep):
    table = (deep / 7.3).assign(S5=lambda table: table["S5"].to_numpy()[::-1])
    read = expression_from_frame(table)
    assert (list(read.values), items_of(read.receipt, "odd")) == (list(table), ["S5"])


def test_copies_are_named_once(deep):
    read = expression_from_frame((deep / 7.3).assign(again=lambda table: table["S2"]))
    for receipt in (read.receipt, rescale(read, "linear").receipt):
        assert items_of([entry for entry in receipt if entry["warning"]], "copies") == [
            "again = S2"
        ]


def test_copy_number_calls_are_refused(deep):
    with pytest.raises(InputError, match="copy-number"):
        expression_from_frame(deep % 5 - 2)
    assert expression_from_frame(deep % 5 - 2, scale="centred").scale == "centred"


def test_too_few_reads_is_told_from_not_measured(counts):
    counts.loc["ERG"] = 1
    assert items_of(expression_from_frame(counts[["S1"]]).receipt, "too-few-reads") == ["ERG"]


def test_a_genes_empty_copy_on_y_does_not_halve_it(linear):
    table = linear.rename(index={"ERG": "CD99"})
    read = expression_from_frame(pd.concat([table, 0 * table.loc[["CD99"]]]))
    assert_frame_equal(read.values, np.log2(table + 1))
