from pathlib import Path

import pytest

from driving import Server

PROGRAM = Path(__file__).with_name("slow_dashboard.py")


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("jobs")


@pytest.fixture(scope="module")
def slow(chromium, home):
    with Server([PROGRAM], RICCISCOPE_HOME=home) as running:
        yield running


class Work:
    """One job of ten chunks."""

    def __init__(self, folder, open_tab):
        self.folder, self.open_tab = folder, open_tab
        folder.mkdir()

    def allow(self, count):
        for number in range(count):
            (self.folder / f"allow-{number}").touch()

    def watch(self, server):
        tab = self.open_tab(server)
        tab.page.goto(f"{server.url}slow?name={self.folder.name}")
        return tab

    def computed(self):
        return sorted(map(int, (self.folder / "computed").read_text().split()))


@pytest.fixture
def work(home, open_tab, request):
    return Work(home / request.node.name, open_tab)


def see(tab, text):
    tab.page.get_by_text(text).first.wait_for()


def take_over(work, tab):
    """Let the server's own attempt run out, so that the background process does the rest."""
    work.allow(2)
    see(tab, "20%")
    tab.page.wait_for_timeout(3000)
    work.allow(5)
    tab.page.get_by_text("%, about").wait_for()


def test_a_reload_and_a_second_tab_join_the_job(slow, work):
    first = work.watch(slow)
    see(first, "0%")
    first.page.reload()
    second = work.watch(slow)
    work.allow(1)
    see(first, "10%")
    see(second, "10%")
    work.allow(10)
    see(first, "The sum is 45")
    see(second, "The sum is 45")
    assert work.computed() == list(range(10))


def test_cancel_stops_every_tab_and_resume_goes_on(slow, work):
    first, second = work.watch(slow), work.watch(slow)
    take_over(work, first)
    see(second, "%")
    with second.page.expect_response(lambda reply: "job-cancel" in (reply.request.post_data or "")):
        second.page.get_by_text("Cancel").click()
    see(second, "Stopped")
    work.allow(10)
    see(first, "Stopped")
    first.page.get_by_text("Resume").click()
    see(first, "The sum is 45")
    assert work.computed().count(0) == 1


def test_a_killed_job_says_so_and_resumes(slow, work):
    tab = work.watch(slow)
    take_over(work, tab)
    for job in slow.jobs():
        job.kill()
    see(tab, "it was killed")
    work.allow(10)
    tab.page.get_by_text("Resume").click()
    see(tab, "The sum is 45")
    assert work.computed().count(0) == 1


def test_a_failed_job_says_why(slow, work):
    tab = work.watch(slow)
    see(tab, "0%")
    (work.folder / "fail").touch()
    work.allow(10)
    see(tab, "This chunk went wrong.")
    assert tab.page.get_by_text("Resume").is_visible()


def test_a_killed_server_says_so_and_another_on_the_same_home_takes_over(slow, work, home):
    with Server([PROGRAM], RICCISCOPE_HOME=home) as doomed:
        tab = work.watch(doomed)
        take_over(work, tab)
        other = work.watch(slow)
        see(other, "%")
    see(tab, "RicciScope is not answering")
    work.allow(10)
    see(other, "The sum is 45")
    assert work.computed().count(0) == 1
    tab.page.close()
    tab.faults.clear()  # its requests to the dead server failed, as they should
