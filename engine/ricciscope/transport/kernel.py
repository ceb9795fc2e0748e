"""How every numba kernel is compiled, and how one reports that it failed."""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
import platformdirs
from numba.core.caching import FunctionCache

from ricciscope.errors import ConvergenceError
from ricciscope.jobs import Array

Function = TypeVar("Function", bound=Callable[..., Any])

# No kernel computes with NaN, and saying so lets min and max become single instructions.
_OPTIONS = {
    "error_model": "numpy",
    "fastmath": {"nnan", "nsz", "contract"},
    "no_cfunc_wrapper": True,
}

# numba notices a change only in a kernel's own file, but ours call each other across files.
_FOLDER = Path(__file__).parent
_SOURCES = hashlib.sha256(b"".join(map(Path.read_bytes, sorted(_FOLDER.glob("*.py")))))
_IN_INSTALL = _FOLDER / "__pycache__"
_IN_HOME = platformdirs.user_cache_path("ricciscope") / "kernels"
_KEPT_IN = numba.config.CACHE_DIR or (_IN_INSTALL if os.access(_FOLDER, os.W_OK) else _IN_HOME)
COMPILED = Path(_KEPT_IN) / _SOURCES.hexdigest()[:12]


class _DisposableCache(FunctionCache):  # type: ignore[misc]
    """numba's own fails the call when its disk is full or one of its files is damaged."""

    def load_overload(self, *given: Any) -> Any:
        with suppress(Exception):
            return super().load_overload(*given)
        with suppress(OSError):
            self.flush()
        return None

    def save_overload(self, *given: Any) -> None:
        with suppress(Exception):
            super().save_overload(*given)


def kernel(function: Function) -> Function:
    """Compile once per install, and release the GIL so that threads use every core."""
    compiled = numba.njit(nogil=True, **_OPTIONS)(function)
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(COMPILED)
    with suppress(RuntimeError):  # where no folder can be written, each run compiles
        compiled._cache = _DisposableCache(function)
    numba.config.CACHE_DIR = usual
    return cast("Function", compiled)


def inner(function: Function) -> Function:
    """For a step that only kernels call, and that makes no array.

    With no Python wrapper and no reference counts, it is quick to compile and to call.
    """
    return cast(
        "Function",
        numba.njit(_nrt=False, no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(function),
    )


def kernel_input(values: Array, dtype: type) -> Array:
    """In one layout, and writable, since a kernel is compiled anew for every other kind."""
    return np.require(values, dtype, ["C", "W"])


def converged(costs: Array) -> Array:
    """Pass on the kernels' costs, unless one of them could not be proved optimal."""
    if np.isinf(costs).any():
        raise ConvergenceError(
            "The transport solver could not prove a result optimal, so none is given. "
            "Strengths that span fewer orders of magnitude should help."
        )
    return costs
