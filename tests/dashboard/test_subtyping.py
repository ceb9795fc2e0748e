"""The Samples and New patient pages and their commands, without a browser."""

import base64
import io

import numpy as np
import pandas as pd
import pytest
from plotly.io.json import to_json_plotly
from scipy.spatial.distance import pdist, squareform
from typer.testing import CliRunner

import ricciscope as rs
from ricciscope.errors import InputError
from ricciscope.io.expression import expression_from_frame
from ricciscope.jobs.running import Cached, Impatient
from ricciscope.samples.clustering import ward_clusters
from ricciscope.storage import editing, store
from ricciscope.study import analyses, placement, subtypes
from ricciscope.study.inputs import Settings
from ricciscope_dashboard.cli import app
from ricciscope_dashboard.figures.heatmap import distance_heatmap
from ricciscope_dashboard.pages import PAGES
from ricciscope_dashboard.pages.samples import SECTIONS
from ricciscope_dashboard.routing.view import View
from ricciscope_dashboard.server.access import Access
from ricciscope_dashboard.server.app import create_app


@pytest.fixture(scope="module")
def client():
    return create_app(Access()).server.test_client()


@pytest.fixture(scope="module")
def patients(simulated):
    """An EWS and an OST, each halfway between two of the cohort's."""
    values = simulated.expression
    return pd.DataFrame(
        {f"new {g}": (values[f"SIM-{g}02"] + values[f"SIM-{g}03"]) / 2 for g in ("EWS", "OST")}
    )


def drawn(address):
    page = PAGES[address.partition("?")[0]].draw(View.of(address, cached))
    text = to_json_plotly(page)
    assert "did not expect" not in text
    return text


def exported(client, name, address):
    response = client.get(f"/export/{name}.csv?{address.partition('?')[2]}")
    return pd.read_csv(io.BytesIO(response.data), comment="#", index_col=0)


def with_upload(client, table):
    ticket = client.post("/upload?name=new.csv", data=table.to_csv().encode()).json["ticket"]
    return f"place?study=simulated&new={ticket}"


@pytest.mark.parametrize("settings", [{}, {"group_column": ""}, {"scale": "centred"}])
def test_every_section_draws_with_and_without_labels_or_w1(settings, monkeypatch):
    few = {name: subtypes.TITLES[name] for name in ("wasserstein", "hierarchical")}
    monkeypatch.setattr(subtypes, "TITLES", few)
    study = editing.rerun_study("simulated", Settings(**settings))
    for section in SECTIONS:
        page = drawn(f"samples?study={study.id}&section={section}&sample=SIM-OST01")
        assert '"figure"' in page
        assert "state failure" not in page


def test_results_are_remembered_whichever_runner_asks(simulated):
    assert subtypes.clusters(simulated) is subtypes.clusters(simulated, run=Impatient())


def test_clusters_that_became_groups_still_get_no_q(client, simulated):
    address = "samples?study=simulated&k=3"
    assert "marker_q" in exported(client, "separating_genes", address)
    assert "marker_q" not in exported(client, "separating_genes", f"{address}&between=clusters")
    study_id = client.post("/edit/use_clusters", json={"address": address}).json["changes"]["study"]
    study = rs.open_study(study_id)
    assert sorted(study.groups) == ["Cluster 1", "Cluster 2", "Cluster 3"]
    assert list(study.sheet["subtype"]) == list(simulated.labels)
    assert "marker_q" not in exported(client, "separating_genes", f"samples?study={study_id}")
    assert "agreement proves nothing" in drawn(f"samples?study={study_id}")


def test_a_thousand_samples_take_a_byte_for_each_cell():
    names = [f"S{number}" for number in range(1000)]
    apart = squareform(pdist(np.random.default_rng(0).normal(size=(1000, 3))))
    found = ward_clusters(pd.DataFrame(apart, names, names), k=4)
    figure = distance_heatmap(found, pd.Series("A", names), {"A": "#000000"}, [], chosen="S7")
    assert len(to_json_plotly(figure)) < 2e6
    shades = np.frombuffer(base64.b64decode(figure["data"][0]["z"]["bdata"]), np.uint8)
    ordered = found.distances.loc[found.order, found.order].to_numpy().ravel()
    assert (np.diff(shades[ordered.argsort()].astype(int)) >= 0).all()


def test_the_example_has_a_clear_an_impure_and_an_unfamiliar_sample(client):
    address = "place?study=simulated&example=yes"
    table = exported(client, "placements", address)
    assert table.loc["SIM-typical", "subtype"] == "EWS"
    assert "purity is low" in table.loc["SIM-mixed", "result"]
    assert pd.isna(table.loc["SIM-unknown", "subtype"])
    assert "gets no subtype" in drawn(f"{address}&sample=SIM-unknown")


def test_refused_samples_get_no_label_and_cannot_join(client, patients):
    for table, why in [
        (patients[:200], "lacks"),
        (2**patients, "scale"),
        (patients + 1.5, "scale"),
    ]:
        page = drawn(address := with_upload(client, table))
        assert why in page
        assert "most like" not in page
        assert client.post("/edit/add_to_study", json={"address": address}).status_code == 400


def test_added_samples_cost_only_their_own_distances_after_reopening(simulated, patients):
    study = editing.rename_study("simulated", "Growing")
    known = analyses.distances(study)
    patients = patients + 0.01
    patients.iloc[0, 0] = -0.5  # which must not change how the others become weights
    for name in patients:
        new = expression_from_frame(patients[[name]], like=study.measured)
        editing.add_samples(study.id, new)
        store._load.cache_clear()
        computed = {}
        run = Cached(report=lambda job, *_: computed.update({job.key: job}))  # noqa: B023
        found = analyses.distances(study := rs.open_study(study.id))
        assert [cached(job).shape for job in computed.values()] == [(1, len(known))]
        pd.testing.assert_frame_equal(found.iloc[:-1, :-1], known, check_names=False)
        known = found
    whole = rs.sample_distances(study.expression.clip(lower=0), simulated.clustering_graph)
    np.testing.assert_allclose(known, whole, atol=1e-12)

    patchy = patients.set_axis(["full", "patchy"], axis=1)
    patchy.iloc[::3, 1] = np.nan
    result = placement.place(study, expression_from_frame(patchy, like=study.measured).values)
    with pytest.raises(InputError, match="genes have no value"):
        result.check_comparable()


def test_the_commands(patients, tmp_path):
    out, new, sheet = (str(tmp_path / name) for name in ("out.csv", "new.csv", "sheet.csv"))
    said = CliRunner().invoke(app, ["cluster", "simulated", "--k", "3", "--out", out]).output
    assert "Cut into 3 clusters" in said
    assert pd.read_csv(out, comment="#")["cluster"].nunique() == 3

    patients.to_csv(new)
    pd.DataFrame({"Purity": ["90%", "40%"]}, patients.columns.rename("sample")).to_csv(sheet)
    command = ["place", "simulated", new, "--sheet", sheet, "--out", out, "--add"]
    said = CliRunner().invoke(app, command).output
    table = pd.read_csv(out, comment="#")
    assert list(table["subtype"]) == ["EWS", "OST"]
    assert list(table["purity"]) == [0.9, 0.4]
    labels = rs.open_study(said.split()[-1].rstrip(".")).labels
    assert labels[patients.columns].isna().all()
