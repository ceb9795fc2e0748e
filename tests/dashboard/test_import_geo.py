"""GEO series, from a mock on this machine."""

import gzip
import shlex
import threading
from types import SimpleNamespace

import pooch
import pytest
from typer.testing import CliRunner

import mock_geo
import ricciscope as rs
import viewing
from cohort_files import GENES, write_cohort
from ricciscope.errors import AmbiguousError, DownloadError, InputError
from ricciscope.io import downloads, geo
from ricciscope.io.tables.r_data import read_r_data
from ricciscope.jobs.context import StoppedError, changed
from ricciscope.storage.from_files import draft_from_geo
from ricciscope_dashboard.cli import app

REVIEW = "import?study=simulated&stage=review"


@pytest.fixture(autouse=True)
def mock(tmp_path, monkeypatch):
    monkeypatch.chdir(write_cohort(tmp_path))
    monkeypatch.setenv("RICCISCOPE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("RICCISCOPE_DATA", str(tmp_path / "data"))
    monkeypatch.setattr(downloads, "_SILENT_SECONDS", 0.2)
    monkeypatch.setattr(pooch.core, "time", SimpleNamespace(sleep=lambda _: None))
    with mock_geo.serving() as server:
        monkeypatch.setenv("RICCISCOPE_GEO", server.url)
        yield server


def kept(tmp_path):
    return sorted(path.name for path in (tmp_path / "data" / "geo").glob("*"))


def run(line):
    return CliRunner().invoke(app, shlex.split(line), catch_exceptions=False).output


def drawn(address):
    return str(viewing.drawn(address)[0])


def test_only_accessions_are_sent_and_only_once(mock):
    files = geo.fetch_series(" gse1")
    assert (files.matrix.name, files.platform.name) == (
        "GSE1_series_matrix.txt.gz",
        "GPL1.annot.gz",
    )
    assert geo.fetch_series("GSE1") == files
    assert mock.asked == [
        "/geo/series/GSEnnn/GSE1/matrix/",
        "/geo/series/GSEnnn/GSE1/matrix/GSE1_series_matrix.txt.gz",
        "/geo/platforms/GPLnnn/GPL1/annot/GPL1.annot.gz",
    ]


@pytest.mark.parametrize("typed", ["", "GSM1", "GSE1/..", "GSE1?Jane", "GSE\u0661"])
def test_nothing_else_is_sent(mock, typed):
    with pytest.raises(InputError, match="GSE and a number"):
        geo.fetch_series(typed)
    assert not mock.asked


def test_several_platforms_are_asked_about_even_once_one_is_kept(mock):
    assert geo.fetch_series("GSE2002", gpl="gpl5002").platform.name == "GPL5002.txt"
    mock.asked.clear()
    with pytest.raises(AmbiguousError) as asked:
        geo.fetch_series("GSE2002")
    assert [reading.value for reading in asked.value.readings] == ["GPL1", "GPL5002"]
    geo.fetch_series("GSE2002", gpl="GPL5002")
    assert not mock.asked
    with pytest.raises(InputError, match="They are on GPL1"):
        geo.fetch_series("GSE1", gpl="GPL2")


@pytest.mark.parametrize("part", ["matrix/", "series_matrix", "annot", "acc.cgi"])
def test_passing_faults_are_tried_again(mock, part):
    mock.faults[part] = ["page", "unmeasured cut", "cut"] if part != "matrix/" else ["page", 503]
    assert len(rs.read_expression(**_of("GSE1")).values) == 16
    assert len(rs.read_expression(**_of("GSE2002", gpl="GPL5002")).values) == 16
    assert not mock.faults[part]


def _of(accession, **options):
    files = geo.fetch_series(accession, **options)
    return {"path": files.matrix, "platform": files.platform}


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        pytest.param("stall", "did not answer in time", marks=pytest.mark.slow),
        ("cut", "the connection was cut"),
        ("unmeasured cut", "not the published file"),
        ("page", "not the published file"),
        (503, "answered 503"),
        (403, "answered 403"),
    ],
)
def test_a_failed_annotation_is_neither_kept_nor_replaced(mock, tmp_path, fault, cause):
    mock.faults["annot"] = [fault] * 4
    with pytest.raises(DownloadError, match=f"GPL1.annot.gz could not be downloaded: .*{cause}"):
        geo.fetch_series("GSE1")
    assert kept(tmp_path) == ["GSE1_files.html", "GSE1_series_matrix.txt.gz"]


def test_an_unknown_series_is_named(tmp_path):
    with pytest.raises(InputError, match="no public series GSE9"):
        geo.fetch_series("GSE9")
    assert not kept(tmp_path)


def test_another_species_is_refused_before_its_platform_is_fetched(mock):
    path = "/geo/series/GSEnnn/GSE3/matrix/GSE3_series_matrix.txt.gz"
    mock.files[path] = mock_geo.matrix("GPL1", organism="Mus musculus")
    with pytest.raises(InputError, match="GSE3 is about another species: Mus musculus"):
        geo.fetch_series("GSE3")
    assert mock.asked[-1] == path


@pytest.mark.parametrize("faults", [[], ["unmeasured cut"]])
def test_a_download_is_bounded(mock, monkeypatch, tmp_path, faults):
    mock.faults["series_matrix"] = faults
    monkeypatch.setattr(geo, "_MOST_BYTES", 100)
    with pytest.raises(DownloadError, match="past the limit of 100 bytes"):
        geo.fetch_series("GSE1")
    assert (len(mock.asked), kept(tmp_path)) == (2, ["GSE1_files.html"])


def test_a_cancelled_download_leaves_nothing(tmp_path):
    stop = threading.Event()

    def cancel(job, *_):
        if "series_matrix" in job.title:
            stop.set()

    with changed(report=cancel, stops=(stop,)), pytest.raises(StoppedError):
        geo.fetch_series("GSE1")
    assert kept(tmp_path) == ["GSE1_files.html"]


def test_a_real_series_without_a_table_says_where_its_counts_are(mock, public_file):
    path = "/geo/series/GSE201nnn/GSE201926/matrix/GSE201926_series_matrix.txt.gz"
    mock.files[path] = public_file("formats/GSE201926_series_matrix_no_table.txt.gz").read_bytes()
    with pytest.raises(InputError, match=r"no expression table.*https://.*/GSE201926_RAW\.tar"):
        geo.fetch_series("GSE201926")


@pytest.mark.slow
def test_real_files_become_a_draft(mock, public_file, tmp_path):
    (tmp_path / "data").mkdir()
    for name in ("gene-info-Oct-07-2025.txt", "STRING_adj_df.rda", "dyno_graph.graphml"):
        (tmp_path / "data" / name).write_bytes(public_file(name).read_bytes())
    name = "GSE14520-GPL571_series_matrix.txt.gz"
    real = public_file(f"formats/{name}").read_bytes()
    mock.files[f"/geo/series/GSE14nnn/GSE14520/matrix/{name}"] = real
    table = read_r_data(public_file("GPL96.rda")).to_csv(sep="\t", index=False, header=False)
    table = f"^PLATFORM = GPL571\n!platform_table_begin\nID\tGene Symbol\n{table}"
    mock.files[mock_geo.submitted("GPL571")] = f"{table}!platform_table_end\n".encode()
    draft = draft_from_geo("GSE14520")
    assert (draft.title, draft.group_column, len(draft.sheet)) == ("GSE14520-GPL571", "Tissue", 43)
    assert len(draft.expression) > 12_000


def test_a_submitters_table_of_an_exon_array_maps_its_numbered_probes(mock):
    text = gzip.decompress(mock_geo.matrix("GPL7")).replace(b'_at"', b'2315554"')
    mock.files["/geo/series/GSEnnn/GSE7/matrix/GSE7_series_matrix.txt.gz"] = gzip.compress(text)
    rows = (
        f"{n}2315554\tNM_{n}\t100\tNM_{n} // {gene} // a gene // 1p36 // {n} /// "
        f"ENST{n} // {gene} // a gene // 1p36 // {n}\n"
        for n, gene in enumerate(GENES)
    )
    mock.files[mock_geo.submitted("GPL7")] = (
        "^PLATFORM = GPL7\n#ID = cluster\n!platform_table_begin\n"
        f"ID\tGB_LIST\tRANGE_START\tgene_assignment\n{''.join(rows)}!platform_table_end\n"
    ).encode()
    assert list(rs.read_expression(**_of("GSE7")).values.index) == GENES


def test_a_real_annotation_is_taken_for_whole(mock, public_file):
    path = "/geo/platforms/GPLnnn/GPL1/annot/GPL1.annot.gz"
    mock.files[path] = public_file("formats/GPL97.annot.gz").read_bytes()
    assert geo.fetch_series("GSE1").platform.read_bytes() == mock.files[path]


def test_the_command_names_the_platforms_and_offers_the_characteristics():
    with pytest.raises(InputError, match=r"--gpl GPL1 for .*; --gpl GPL5002 for"):
        run("import GSE2002 --network edges.tsv")
    assert "--groups arm  A (4) and B (4)" in run("import GSE1 --network edges.tsv --dry-run")
    run("import GSE2002 --gpl GPL5002 --network edges.tsv --groups arm")
    assert list(rs.open_study("gse2002-gpl5002").labels) == list("ABABAB")


def test_a_link_downloads_nothing_and_a_read_only_server_refuses(mock):
    assert "GSE1 is not on this computer yet" in drawn(f"{REVIEW}&geo=GSE1")
    visitor = viewing.client(read_only=True)
    for name in ("fetch_typed_series", "fetch_this_series"):
        address = f"{REVIEW}&geo=GSE1&accession=GSE1"
        assert visitor.post(f"/edit/{name}", json={"address": address}).status_code == 403
    assert not mock.asked


def test_the_wizard_fetches_asks_and_offers_groups():
    changes = viewing.posted("/edit/fetch_typed_series", "?accession=gse2002").json["changes"]
    review = f"{REVIEW}&geo={changes['geo']}&network={viewing.uploaded('edges.tsv')}"
    assert "The samples on GPL5002" in drawn(review)
    viewing.posted("/edit/fetch_this_series", review := f"{review}&gpl=GPL5002")
    assert "A (3) and B (3)" in drawn(review)
    assert "6 samples in 2 groups" in drawn(f"{review}&groups=arm")
