"""The Samples and New patient pages and their commands, without a browser."""

import base64
import io
import re

import numpy as np
import pandas as pd
import pytest
from plotly.io.json import to_json_plotly
from scipy.spatial.distance import pdist, squareform
from typer.testing import CliRunner

import ricciscope as rs
import viewing
from ricciscope.errors import InputError
from ricciscope.io.expression import expression_from_frame
from ricciscope.jobs import caching, memo, run, scheduler
from ricciscope.jobs.context import changed
from ricciscope.narrative import samples as sentences
from ricciscope.samples.clustering import ward_clusters
from ricciscope.storage import editing
from ricciscope.study import placement, subtypes
from ricciscope.study.distances import distances
from ricciscope.study.inputs import Settings
from ricciscope_dashboard.cli import app
from ricciscope_dashboard.figures.heatmap import distance_heatmap
from ricciscope_dashboard.figures.subtypes import partitions
from ricciscope_dashboard.pages.samples import SECTIONS


@pytest.fixture(scope="module")
def patients(simulated):
    """An EWS and an OST, each halfway between two of the cohort's."""
    values = simulated.expression
    return pd.DataFrame(
        {f"new {g}": (values[f"SIM-{g}02"] + values[f"SIM-{g}03"]) / 2 for g in ("EWS", "OST")}
    )


def drawn(address):
    text = to_json_plotly(viewing.drawn(address)[0])
    assert "did not expect" not in text
    return text


def file(name, address):
    reply = viewing.posted(f"/export/{name}.csv", address)
    assert reply.status_code == 200
    return reply.data


def exported(name, address):
    return pd.read_csv(io.BytesIO(file(name, address)), comment="#", index_col=0)


def with_upload(folder, table):
    table.to_csv(folder / "new.csv")
    return f"place?study=simulated&new={viewing.uploaded(folder / 'new.csv')}"


@pytest.mark.slow
@pytest.mark.parametrize("settings", [{}, {"group_column": ""}, {"scale": "centred"}])
def test_every_section_draws_with_and_without_labels_or_w1(settings, monkeypatch):
    few = {name: subtypes.TITLES[name] for name in ("consensus", "wasserstein", "hierarchical")}
    monkeypatch.setattr(subtypes, "TITLES", few)
    study = editing.rerun_study("simulated", Settings(**settings))
    for section in SECTIONS:
        page = drawn(f"samples?study={study.id}&section={section}&sample=SIM-OST01")
        assert '"figure"' in page
        assert "state failure" not in page


def test_results_are_remembered_whichever_runner_asks(simulated):
    with caching():
        found = subtypes.clusters(simulated)
        with scheduler.without_blocking():
            assert subtypes.clusters(simulated) is found


@pytest.mark.slow
def test_clusters_that_became_groups_still_get_no_q(simulated):
    address = "samples?study=simulated&k=3"
    assert "q" in exported("separating_genes", address)
    assert "q" not in exported("separating_genes", f"{address}&between=clusters")
    study_id = viewing.posted("/edit/use_clusters", address).json["changes"]["study"]
    study = rs.open_study(study_id)
    assert sorted(study.groups) == ["Cluster 1", "Cluster 2", "Cluster 3"]
    assert list(study.sheet["subtype"]) == list(simulated.labels)
    assert "q" not in exported("separating_genes", f"samples?study={study_id}")
    assert "agreement proves nothing" in drawn(f"samples?study={study_id}")
    assert b"agreement proves nothing" in file("method_scores", f"samples?study={study_id}")
    for name in ("placements", "cohort_confusion"):
        assert b"not diagnoses" in file(name, f"place?study={study_id}&example=yes")


@pytest.mark.slow
def test_labels_are_circular_by_their_origin_and_not_their_name(simulated):
    found = subtypes.clusters(simulated, "hierarchical", 5)
    made = rs.set_groups("simulated", subtypes.as_groups(found)[0], "cluster")
    assert "marker_q" not in subtypes.markers(made, "Cluster 1")
    assert "proves nothing" in sentences.cautions(made, found)[0]
    # With the diagnoses as groups again, stored clusters do not pass for a batch.
    assert not sentences.cautions(editing.rerun_study(made.id, Settings("subtype")), found)
    diagnosed = rs.set_groups("simulated", simulated.labels, "Clusters by the pathologist")
    assert "marker_q" in subtypes.markers(diagnosed, "EWS")
    assert not sentences.cautions(diagnosed, found)


@pytest.mark.slow
def test_a_clusters_genes_open_in_the_network_of_its_members(simulated):
    number = subtypes.clusters(simulated, k=5).labels["SIM-DSRCT01"]
    page = drawn(f"samples?study=simulated&section=genes&between=clusters&first=cluster {number}")
    assert set(re.findall(r'"group":"(\w+)"', page)) == {"DSRCT"}
    assert f"network of DSRCT, the group of 18 of the 18 samples in cluster {number}." in page


@pytest.mark.slow
def test_a_panel_of_some_samples_exports_only_those():
    address = "samples?study=simulated&k=7"
    everyone = exported("sample_clusters", address)
    moving = everyone.index[(everyone["Firmness"] < 1) | (everyone["Note"] == "outlier")]
    assert 0 < len(moving) < len(everyone)
    assert list(exported("moving_samples", address).index) == list(moving)
    assert "export/moving_samples.csv" in drawn(f"{address}&section=firmness").replace(
        r"\u002f", "/"
    )
    flagged = everyone["Note"].notna()
    assert flagged.any()
    assert flagged.is_monotonic_decreasing  # the doubtful come first


def test_the_methods_figure_colours_a_cluster_by_its_members():
    labels = pd.Series([*"AAAAABBBCD"]).add_prefix("s")
    clusters = pd.DataFrame({"Ward": [1, 1, 1, 2, 2, 3, 3, 3, 4, 4]}, labels.index)
    cells = partitions(clusters, labels, pd.Series({"Ward": 0.7}), [{}])["data"][0]
    own, found = ([cells["colorscale"][code + 1][1] for code in row] for row in cells["z"])
    assert own[0] == own[3] == "#009e73"
    assert (found[0], found[3]) == ("rgba(0,158,115,1.00)", "rgba(0,158,115,0.60)")
    assert found[-1] == "rgba(73,80,87,1.00)"
    assert cells["text"][1][-1] == "cluster 4, of C (1) and D (1)"


@pytest.mark.slow
def test_a_placements_exports_keep_its_warnings(tmp_path, patients):
    address = with_upload(tmp_path, patients.mask(patients == patients.iloc[0, 0]))
    assert "Missing values" in drawn(address)
    for name in ("placements", "nearest_patients"):
        about = file(name, address).decode()
        assert re.search("# caution: .*Missing values.*not a diagnosis", about)
        assert "# new samples: new.csv" in about


def test_a_thousand_samples_take_a_byte_for_each_cell():
    names = [f"S{number}" for number in range(1000)]
    apart = squareform(pdist(np.random.default_rng(0).normal(size=(1000, 3))))
    found = ward_clusters(pd.DataFrame(apart, names, names), k=4)
    figure = distance_heatmap(found, pd.Series("A", names), {"A": "#000000"}, [], chosen="S7")
    assert len(to_json_plotly(figure)) < 2e6
    shades = np.frombuffer(base64.b64decode(figure["data"][0]["z"]["bdata"]), np.uint8)
    ordered = found.distances.loc[found.order, found.order].to_numpy().ravel()
    assert (np.diff(shades[ordered.argsort()].astype(int)) >= 0).all()


def test_the_example_has_a_clear_an_impure_and_an_unfamiliar_sample():
    address = "place?study=simulated&example=yes"
    table = exported("placements", address)
    assert table.loc["SIM-typical", "Likeliest subtype"] == "EWS"
    assert "purity is low" in table.loc["SIM-mixed", "Result"]
    assert pd.isna(table.loc["SIM-unknown", "Likeliest subtype"])
    assert "gets no subtype" in drawn(f"{address}&sample=SIM-unknown")


@pytest.mark.slow
def test_refused_samples_get_no_label_and_cannot_join(tmp_path, patients):
    for table, why in [
        (patients[:200], "lacks"),
        (2**patients, "scale"),
        (patients + 1.5, "scale"),
    ]:
        page = drawn(address := with_upload(tmp_path, table))
        assert why in page
        assert "most like" not in page
        assert viewing.posted("/edit/add_to_study", address).status_code == 400


@pytest.mark.slow
def test_added_samples_cost_only_their_own_distances_after_reopening(simulated, patients):
    study = editing.rename_study("simulated", "Growing")
    known = distances(study)
    patients = patients + 0.01
    patients.iloc[0, 0] = -0.5  # which must not change how the others become weights
    for name in patients:
        new = expression_from_frame(patients[[name]], like=study.measured)
        editing.add_samples(study.id, new)
        memo.clear()
        computed = {}
        with changed(report=lambda job, *_: computed.update({job.key: job})):  # noqa: B023
            found = distances(study := rs.open_study(study.id))
        assert [np.count_nonzero(run(job)) for job in computed.values()] == [len(known)]
        pd.testing.assert_frame_equal(found.iloc[:-1, :-1], known, check_names=False)
        known = found
    whole = rs.sample_distances(study.expression.clip(lower=0), simulated.clustering_graph)
    np.testing.assert_allclose(known, whole, atol=1e-12)

    patchy = patients.set_axis(["full", "patchy"], axis=1)
    patchy.iloc[::3, 1] = np.nan
    new = placement.NewSamples(expression_from_frame(patchy, like=study.measured))
    result = placement.place(study, new)
    with pytest.raises(InputError, match="genes have no value"):
        result.check_comparable()


def test_the_commands(patients, tmp_path):
    out, new, sheet = (str(tmp_path / name) for name in ("out.csv", "new.csv", "sheet.csv"))
    said = CliRunner().invoke(app, ["cluster", "simulated", "--k", "3", "--out", out]).output
    assert "Cut into 3 clusters" in said
    assert pd.read_csv(out, comment="#")["Cluster"].nunique() == 3

    patients.to_csv(new)
    pd.DataFrame({"Purity": ["90%", "40%"]}, patients.columns.rename("sample")).to_csv(sheet)
    command = ["place", "simulated", new, "--sheet", sheet, "--out", out, "--add"]
    said = CliRunner().invoke(app, command).output
    table = pd.read_csv(out, comment="#")
    assert list(table["Likeliest subtype"]) == ["EWS", "OST"]
    assert list(table["Purity"]) == [0.9, 0.4]
    labels = rs.open_study(said.split()[-1].rstrip(".")).labels
    assert labels[patients.columns].isna().all()
