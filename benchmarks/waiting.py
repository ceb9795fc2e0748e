"""What a long job costs a click beside it, and how soon it stops.

    python benchmarks/waiting.py hprd.txt

The job permutes simulated patients on that network. It runs on the server's own threads, as the
dashboard runs it, and in a process of its own, as a warm worker would. Needs Chromium.
"""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time

import numpy as np
import pandas as pd
import psutil
from playwright.sync_api import sync_playwright

import ricciscope as rs
from interfaces import Server, Tab, median_move, report, seconds
from ricciscope.warm_up import compile_kernels

KNOCKOUTS = [{"out": gene} for gene in ("BTK", "KEL", "CBL", "WT1", "CRKL", "SERP2")]


def simulated_on(network: str) -> str:
    graph, samples = rs.read_network(network), [f"S{number}" for number in range(60)]
    values = np.random.default_rng(0).normal(8, 1, (len(graph), len(samples)))
    draft = rs.draft_study(
        pd.DataFrame(values, list(graph), samples),
        sheet=pd.DataFrame({"group": ["A", "B"] * 30}, samples),
        network=graph,
        title="Simulated",
        settings=rs.Settings(genes="all"),
    )
    return rs.store_study(draft).id


def until_idle(process: psutil.Process) -> None:
    while process.cpu_percent(0.1) > 40:
        pass


def interrupt(process: "subprocess.Popen[str]") -> None:
    process.send_signal(signal.SIGINT)
    process.wait()


def main(network: str) -> None:
    compile_kernels()
    study = simulated_on(network)
    with sync_playwright() as playwright, Server() as server:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        clicking, waiting = Tab(browser, server.url), Tab(browser, server.url)
        serving = psutil.Process(server.process.pid)
        clicking.visit("knockout?study=simulated")
        report("a knockout, nothing else running", median_move(clicking, KNOCKOUTS))

        words = [sys.executable, "-m", "ricciscope_dashboard", "compare", study, "--seed", "1"]
        apart = subprocess.Popen(words, text=True)
        time.sleep(15)
        report("a knockout, the job in another process", median_move(clicking, KNOCKOUTS))
        print(f"that process takes {psutil.Process(apart.pid).memory_info().rss / 2**20:.0f} MB")
        report("Ctrl-C ends the command", seconds(lambda: interrupt(apart)), 2)

        before = serving.memory_info().rss
        waiting.page.goto(f"{server.url}compare?study={study}")
        job = waiting.page.locator("#jobs .waiting", has_text="Permuting patients")
        job.wait_for(timeout=600_000)
        report("a knockout, the job on the server's threads", median_move(clicking, KNOCKOUTS))
        print(f"the server has grown by {(serving.memory_info().rss - before) / 2**20:.0f} MB")
        job.get_by_text("Cancel").click()
        report("Cancel frees the cores", seconds(lambda: until_idle(serving)), 2)
        waiting.page.get_by_text("Resume").locator("visible=true").first.click()
        job.wait_for()
        time.sleep(2)
        report("Ctrl-C ends the server", seconds(lambda: interrupt(server.process)), 2)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["RICCISCOPE_HOME"] = home
        main(sys.argv[1])
