import pytest

from ricciscope.errors import AmbiguousError, InputError, Reading
from ricciscope_dashboard.commands.questions import asking
from ricciscope_dashboard.components.question import question

ROWS = [["gene", "[b]S1"], ["JUN", "<i>7"]]
ERROR = AmbiguousError("Which?", "leave_out", [Reading("a b", "one", ROWS), Reading("c", "two")])


def test_a_page_shows_each_reading_with_its_button():
    shown = str(question(ERROR, "key"))
    for part in ("Which?", "Td('<i>7')", '{"key": "a b"}', '{"key": "c"}'):
        assert part in shown


def test_a_command_shows_each_reading_and_names_its_own_option(capsys):
    expected = r"Which\? Give --leave-out 'a b' for one; --leave-out c for two\."
    with pytest.raises(InputError, match=expected), asking():
        raise ERROR
    assert "[b]S1" in capsys.readouterr().err
    with pytest.raises(InputError, match="--drop c"), asking(leave_out="--drop"):
        raise ERROR
