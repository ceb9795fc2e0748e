"""A mock of GEO on this machine, with small made-up series."""

import gzip
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np

from cohort_files import GENES

ERROR_PAGE = b"<html><body>The service is <a href='/'>unavailable</a>.</body></html>"


def matrix(gpl, samples=8, organism="Homo sapiens"):
    def line(name, cells):
        return "\t".join([name, *(f'"{cell}"' for cell in cells)])

    names = [f"GSM{n}" for n in range(1, samples + 1)]
    values = np.random.default_rng(0).normal(8, 1, (len(GENES), samples)).round(2)
    lines = [
        '!Series_title\t"Made up"',
        line("!Sample_geo_accession", names),
        line("!Sample_organism_ch1", [organism] * samples),
        line("!Sample_characteristics_ch1", [f"arm: {'AB'[n % 2]}" for n in range(samples)]),
        line("!Sample_characteristics_ch1", [f"age: {20 + n}" for n in range(samples)]),
        line("!Sample_platform_id", [gpl] * samples),
        "!series_matrix_table_begin",
        line('"ID_REF"', names),
        *("\t".join([f'"{n}_at"', *map(str, row)]) for n, row in enumerate(values)),
        "!series_matrix_table_end\n",
    ]
    return gzip.compress("\n".join(lines).encode())


def platform(opening):
    rows = "".join(f"{n}_at\t{gene}\n" for n, gene in enumerate(GENES))
    table = f"!platform_table_begin\nID\tGene symbol\n{rows}!platform_table_end\n"
    return f"{opening}\n#ID = probe\n{table}".encode()


def submitted(gpl):
    return f"/geo/query/acc.cgi?targ=self&acc={gpl}&form=text&view=data"


FILES = {
    "/geo/series/GSEnnn/GSE1/matrix/GSE1_series_matrix.txt.gz": matrix("GPL1"),
    "/geo/series/GSE2nnn/GSE2002/matrix/GSE2002-GPL1_series_matrix.txt.gz": matrix("GPL1"),
    "/geo/series/GSE2nnn/GSE2002/matrix/GSE2002-GPL5002_series_matrix.txt.gz": matrix("GPL5002", 6),
    "/geo/platforms/GPLnnn/GPL1/annot/GPL1.annot.gz": gzip.compress(platform("^Annotation")),
    submitted("GPL1"): platform("^PLATFORM = GPL1"),
    submitted("GPL5002"): platform("^PLATFORM = GPL5002"),
}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.asked.append(self.path)
        content = server.files.get(self.path)
        names = [path.removeprefix(self.path) for path in server.files if self.path in path]
        if self.path.endswith("/") and names:
            content = "".join(f'<a href="{name}">{name}</a>\n' for name in names).encode()
        due = next((faults for part, faults in server.faults.items() if part in self.path), [])
        fault = due.pop(0) if due else None
        status = fault if isinstance(fault, int) else 404 if content is None else 200
        content = ERROR_PAGE if fault == "page" or status != 200 else content
        self.send_response(status)
        if fault != "unmeasured cut":
            self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        is_cut = fault in ("cut", "unmeasured cut", "stall")
        with suppress(ConnectionError):
            self.wfile.write(content[: len(content) // 2] if is_cut else content)
            if fault == "stall":
                self.rfile.read()  # until the client gives up

    def log_message(self, *_):
        pass


@contextmanager
def serving():
    """Its `faults` are lists, by a part of the path; each request takes the next."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.files, server.faults, server.asked = dict(FILES), {}, []
        server.url = f"http://127.0.0.1:{server.server_port}/geo"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server
        finally:
            server.shutdown()
