"""The catalogue's files are parsed once, and give what their readers give."""

import shutil

import pytest
from pandas.testing import assert_frame_equal

from ricciscope.errors import DownloadError
from ricciscope.io.genes import ID_TABLE
from ricciscope.io.parsed import Parsed, parsed_json
from ricciscope.io.references.drugs import CATALOGUE_FILE, catalogue_drugs, read_drugs
from ricciscope.io.references.gene_sets import catalogue_gene_sets, read_gene_sets
from ricciscope.jobs.cache import ResultCache

HALLMARK = "h.all.v7.0.symbols.gmt"


@pytest.fixture
def downloads(public_file, tmp_path, monkeypatch):
    """A folder with one file, and an empty cache."""
    (folder := tmp_path / "downloads").mkdir()
    shutil.copyfile(public_file(HALLMARK), folder / HALLMARK)
    monkeypatch.setenv("RICCISCOPE_DATA", str(folder))
    monkeypatch.setenv("RICCISCOPE_HOME", str(tmp_path / "home"))
    return folder


def test_it_is_parsed_once_for_each_method_and_outlives_a_deleted_study(downloads):
    first = Parsed("test 1", (HALLMARK,), lambda: b"first")
    assert not first.is_ready
    assert first.content() == b"first"
    ResultCache().erase("some-study")
    assert first.is_ready
    assert Parsed("test 1", (HALLMARK,), lambda: b"again").content() == b"first"
    assert Parsed("test 2", (HALLMARK,), lambda: b"again").content() == b"again"


def test_the_cache_does_not_stand_in_for_a_file(downloads):
    parsed = Parsed("test 1", (HALLMARK,), lambda: b"first")
    parsed.content()
    (downloads / HALLMARK).unlink()
    assert not parsed.is_ready
    with pytest.raises(DownloadError, match="not on this machine"):
        parsed.content()


def test_genes_are_read_again_once_the_table_of_names_is_there(downloads, public_file):
    assert parsed_json("test 1", HALLMARK, lambda _: "without") == "without"
    shutil.copyfile(public_file(ID_TABLE), downloads / ID_TABLE)
    assert parsed_json("test 1", HALLMARK, lambda _: "with") == "with"


@pytest.mark.slow
def test_drugs_and_gene_sets_are_as_their_readers_give_them(public_file):
    drugs, sets = read_drugs(public_file(CATALOGUE_FILE)), read_gene_sets(public_file(HALLMARK))
    assert_frame_equal(catalogue_drugs(), drugs)
    assert {name: set(genes) for name, genes in catalogue_gene_sets(HALLMARK).items()} == sets
