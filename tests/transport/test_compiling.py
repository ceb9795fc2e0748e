import subprocess
import sys
from dataclasses import replace
from types import ModuleType

import networkx as nx
import numpy as np
import pytest

import reference
from ricciscope import transport
from ricciscope.network.arrays import as_arrays
from ricciscope.network.dynamic import dynamic_curvature
from ricciscope.network.one_step import curvature_function, step_measures
from ricciscope.perturb.screens import edge_screen, knockout_screen
from ricciscope.stats.per_sample import edge_solver
from ricciscope.transport import greedy, hops, on_graph, paths
from ricciscope.transport.kernel import Kernel

MODULES = [one for one in vars(transport).values() if isinstance(one, ModuleType)]


def read_only(values):
    values = values.copy()
    values.flags.writeable = False
    return values


def test_no_kind_of_input_compiles_a_kernel_again():
    for graph in (nx.path_graph(2), reference.random_network(0, size=30)):
        arrays = as_arrays(graph)
        dynamic_curvature(arrays, scales=[1.0])
        for screen in (knockout_screen, edge_screen):
            screen(replace(arrays, edges=read_only(arrays.edges)), [list(graph)[:2]])
        supplies = np.eye(len(graph))[:2] - 1 / len(graph)
        flows = on_graph.flow_graph(len(graph), arrays.edges, arrays.lengths())
        for dress in (np.asarray, np.asfortranarray, read_only):
            hops.hop_costs(arrays.adjacency, dress(supplies))
            on_graph.transport_costs(flows, dress(supplies[None]))
            for metric in ("hop", "weighted"):
                pairs, lengths = dress(arrays.edges), dress(arrays.lengths(metric))
                curvature_function(arrays, step_measures(arrays), lengths, pairs)(pairs)
                for samples in (1, 3):
                    edge_solver(arrays, metric)(dress(np.ones((samples, len(graph)))))
    counts = {
        f"{module.__name__}.{name}": len(value.dispatcher.signatures)
        for module in MODULES
        for name, value in vars(module).items()
        if isinstance(value, Kernel) and not value.inner
    }
    # Only kernels call `relax`, and those that come from the cache bring its code with them.
    assert counts.pop(f"{paths.__name__}.relax") == counts.pop(f"{greedy.__name__}.relax") <= 1
    assert set(counts.values()) == {1}, counts


@pytest.mark.slow
def test_warming_up_leaves_no_kernel_to_compile():
    program = """
import gc
from ricciscope.transport.kernel import Kernel
from ricciscope.warm_up import compile_kernels
compile_kernels()
kernels = [one for one in gc.get_objects() if type(one) is Kernel and not one.inner]
print(*(one.__name__ for one in kernels if not one.dispatcher.signatures))
"""
    unused = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert set(unused) <= {"relax"}
