import io
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import ricciscope as rs
from ricciscope.errors import DownloadError
from ricciscope.io import catalogue
from ricciscope.io.export import csv_bytes, excel_bytes
from ricciscope.io.references.depmap import read_cell_lines, read_gene_effects
from ricciscope.io.references.drugs import CATALOGUE_FILE, CORRECTION, read_drugs
from ricciscope.jobs import memo
from ricciscope.results import targets as results
from ricciscope.study import screens, targets
from ricciscope.study.references import add_reference, references, remove_reference
from ricciscope.targets.dependency import dependency

EFFECTS = """,JUN (3725),ERG (2078),RB1 (5925),AR (367)
ACH-000001,-1.0,-0.6,0.1,
ACH-000002,-1.1,-0.7,0.2,
ACH-000003,-0.9,-0.65,0.0,-2
ACH-000004,0.1,-2.0,0.1,0
ACH-000005,0.0,-2.1,-0.1,0.1
ACH-000006,-0.2,-1.9,0.3,0.2
"""
MODELS = "ModelID,OncotreePrimaryDisease\n" + "".join(
    f"ACH-00000{n},{'Ewing Sarcoma' if n < 4 else 'Melanoma'}\n" for n in range(1, 7)
)
DRUGS = """gene_claim_name\tgene_name\tdrug_claim_name\tdrug_name\tapproved
1\tJUN\tx\tAlphanib\tTRUE
1\tJUN\ty\tALPHANIB\tFALSE
ERG\tNULL\t=Betamab\tNULL\tNULL
3\tAR\tz\tGammazole\tFALSE
"""


def test_the_papers_funnel(ewing, screen, public_file):
    public_file(CATALOGUE_FILE)
    found = targets.targets(ewing, None, screen)
    assert found.funnel()["remaining"].tolist() == [34, 21, 6, 1]
    assert len(found.passing(["reported_approved"])) == 4
    assert found.table["has_drug"].value_counts().to_dict() == {"not listed": 21, "yes": 13}
    assert found.table.loc["ERG", "has_drug"] == "not listed"
    assert CORRECTION in found.sources["has_drug"]
    assert found.table.loc["ERG", ["reported_druggable", "reported_dependent"]].tolist() == [
        "not listed",
        "no data",
    ]
    assert set(found.sources) == set(found.table)
    assert all(column.meaning for column in found.columns.values())


def test_the_papers_lists_go_with_its_results_and_not_with_an_id(ewing, screen):
    renamed, namesake = replace(ewing, id="mine", title="Mine"), replace(ewing, publication=None)
    assert targets.targets(renamed, None, screen).funnel()["remaining"].tolist() == [34, 21, 6, 1]
    assert "reported_druggable" not in targets.targets(namesake, None, screen).table


def test_the_papers_lists_do_not_judge_candidates_that_it_never_saw(ewing, screen, write):
    add_reference("drugs", write("interactions.tsv", DRUGS))
    found = targets.targets(ewing, None, screens.knockouts(ewing, None, [("TP53", "MDM2")]))
    assert found.usual_steps == ["has_drug"]
    unseen = found.table.index.difference(screen.candidates.index)
    assert set(found.table.loc[unseen, "reported_druggable"]) == {"no data"}
    cautions = results.shortlist(ewing, "EWS", found, ["reported_druggable"]).cautions
    assert f"lose {len(unseen)} candidates only for want of data" in cautions[-1]


def test_a_lists_name_decides_nothing(ewing, screen, write):
    add_reference("drugs", write("interactions.tsv", DRUGS))
    for name in ("Not druggable", "Has a drug"):
        add_reference("gene_list", write("a.txt", "JUN\nERG\n"), name=name)
    found = targets.targets(replace(ewing, publication=None), None, screen)
    assert found.usual_steps == ["has_drug"]
    labels = found.labels(list(found.table))
    assert len(set(labels)) == len(labels)


def test_depmap_slice(public_file):
    path = public_file("reference/depmap_CRISPRGeneEffect_slice.csv")
    lines = read_cell_lines(public_file("reference/depmap_Model.csv"))
    effects = read_gene_effects(path)
    found = dependency(effects, lines, "Ewing Sarcoma")
    assert (found.index[0], round(found["t"].iloc[0], 3), found["lines"].iloc[0]) == (
        "CDK4",
        -5.434,
        27,
    )
    own = lines[effects.columns].to_numpy() == "Ewing Sarcoma"
    welch = stats.ttest_ind(
        effects.loc[:, own], effects.loc[:, ~own], axis=1, equal_var=False, nan_policy="omit"
    )
    np.testing.assert_allclose(found.loc[effects.index, "dependency_p"], welch.pvalue)


def test_depmap_files_saved_another_way(write):
    effects = read_gene_effects(
        write("a.csv", "JUN (3725);ModelID\n-0,5;ACH-000001\n0,25;ACH-000002\n")
    )
    assert effects.loc["JUN"].to_dict() == {"ACH-000001": -0.5, "ACH-000002": 0.25}
    lines = read_cell_lines(write("b.csv", MODELS.replace(" ", "\u00a0", 1)))
    assert set(lines) == {"Ewing Sarcoma", "Melanoma"}


def test_old_dgidb_export(public_file):
    drugs = read_drugs(public_file("reference/dgidb_interactions_2016.tsv"))
    assert "IBRUTINIB" in set(drugs["drug"][drugs["gene"] == "BTK"])
    assert drugs["approved"].isna().all()


def test_a_funnel_from_the_users_files(ewing, screen, write):
    add_reference("gene_effects", write("effects.csv", EFFECTS))
    assert "Model.csv" in targets.targets(ewing, None, screen).missing["dependent"]
    add_reference("cell_lines", write("Model.csv", MODELS))
    add_reference("drugs", write("interactions.tsv", DRUGS))
    add_reference("gene_list", write("a.txt", "jun\nERG\nSYK\n"), name="../Druggable")
    assert targets.diseases().to_dict() == {"Ewing Sarcoma": 3, "Melanoma": 3}
    found = targets.targets(ewing, None, screen)
    shown = found.table.loc[["JUN", "ERG", "AR", "SYK"]]
    assert shown["dependent"].tolist() == ["yes", "no", "no data", "no data"]
    assert shown["essential"].tolist() == ["no", "yes", "no", "no data"]
    assert shown["drugs"].tolist() == ["ALPHANIB", "=BETAMAB", "GAMMAZOLE", ""]
    assert shown["has_approved_drug"].tolist() == ["yes", "no data", "not listed", "not listed"]
    funnel = found.funnel(["list: ../Druggable", "dependent", "has_drug"])
    assert (funnel["remaining"].tolist(), funnel["no_data"].tolist()) == (
        [34, 3, 1, 1],
        [0, 0, 1, 0],
    )
    assert found.sources["drugs"] == "Your file interactions.tsv"
    about = screens.about(ewing) | found.about()
    assert "'=BETAMAB" in csv_bytes(found.table, about).decode()
    sheet = pd.read_excel(
        io.BytesIO(excel_bytes(found.table, about)), index_col="gene", engine="openpyxl"
    )
    assert sheet.loc["ERG", "drugs"] == "=BETAMAB"
    with pytest.raises(rs.RicciScopeError, match="such as Melanoma"):
        targets.targets(ewing, None, screen, disease="mela")


@pytest.mark.parametrize(
    ("kind", "good", "bad", "message"),
    [
        ("gene_effects", EFFECTS, MODELS, "describes cell lines"),
        ("gene_effects", EFFECTS, EFFECTS.replace(",-", ","), "no negative value"),
        ("gene_effects", EFFECTS, EFFECTS[:-10], "cut short"),
        ("gene_effects", EFFECTS, EFFECTS.replace("000002", "000001"), "ACH-000001 twice"),
        ("cell_lines", MODELS, EFFECTS, "no column"),
        ("drugs", DRUGS, MODELS, "no column"),
        ("drugs", DRUGS, DRUGS.replace("TRUE", "maybe"), "row 2"),
    ],
    ids=range(7),
)
def test_a_bad_file_leaves_the_kept_one(write, kind, good, bad, message):
    kept = add_reference(kind, write("good.txt", good))
    with pytest.raises(rs.RicciScopeError, match=message):
        add_reference(kind, write("bad.txt", bad))
    assert references() == [kept]
    assert list(kept.path.parent.iterdir()) == [kept.path]
    remove_reference(kind)
    assert references() == []


def test_offline_a_download_is_tried_once(ewing, screen, tmp_path, monkeypatch):
    asked = []

    def offline(name, **_):
        asked.append(name)
        raise DownloadError(f"Get {name}.")

    monkeypatch.setenv("RICCISCOPE_DATA", str(tmp_path))
    monkeypatch.setattr(catalogue, "fetch", offline)
    for _ in range(2):
        found = targets.targets(ewing, None, screen)
    assert asked == [CATALOGUE_FILE]
    assert set(found.table["has_drug"]) == set(found.table["dependent"]) == {"no data"}
    assert f"Get {CATALOGUE_FILE}" in found.missing["has_drug"]
    assert found.funnel(["has_drug"])["no_data"].tolist() == [0, 34]
    memo.remember("another result", lambda: 1)
    targets.retry_downloads()
    assert memo.recall("another result") == 1
    targets.targets(ewing, None, screen)
    assert len(asked) == 2


def test_the_simulated_study_has_expression_and_no_drugs(simulated, write):
    add_reference("drugs", write("interactions.tsv", DRUGS))
    found = targets.targets(simulated, None, screens.knockouts(simulated))
    assert found.steps == []
    gene, values = found.table.index[0], simulated.expression_of(simulated.groups[0])
    assert found.table.loc[gene, "median_expression"] == values.loc[gene].median()


def test_nobody_is_told_to_choose_a_disease_where_there_is_none(ewing, screen, write):
    add_reference("gene_effects", write("effects.csv", EFFECTS))
    add_reference("cell_lines", write("Model.csv", "\n".join(MODELS.splitlines()[:3])))
    assert targets.diseases().empty
    advice = targets.targets(ewing, None, screen).missing["dependent"]
    assert advice.startswith("No disease in your files has 3 screened cell lines.")
