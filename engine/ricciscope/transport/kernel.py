"""How every numba kernel is compiled, and how one reports that it failed."""

import hashlib
import os
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import update_wrapper
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
import platformdirs

from ricciscope.errors import ConvergenceError
from ricciscope.jobs import Array, library
from ricciscope.jobs.libraries import load_blas

numba = library("numba")

Function = TypeVar("Function", bound=Callable[..., Any])

# No kernel computes with NaN, and saying so lets min and max become single instructions.
_OPTIONS = {
    "error_model": "numpy",
    "fastmath": {"nnan", "nsz", "contract"},
    "no_cfunc_wrapper": True,
}
_INNER_OPTIONS = {**_OPTIONS, "_nrt": False, "no_cpython_wrapper": True, "forceinline": True}

# numba notices a change only in a kernel's own file, but ours call each other across files.
_FOLDER = Path(__file__).parent
_SOURCES = hashlib.sha256(b"".join(map(Path.read_bytes, sorted(_FOLDER.glob("*.py")))))
_IN_INSTALL = _FOLDER / "__pycache__"
_IN_HOME = platformdirs.user_cache_path("ricciscope") / "kernels"
_USUAL_PLACE = _IN_INSTALL if os.access(_FOLDER, os.W_OK) else _IN_HOME
COMPILED = Path(os.environ.get("NUMBA_CACHE_DIR") or _USUAL_PLACE) / _SOURCES.hexdigest()[:12]

_making = threading.Lock()


class Kernel:
    """Becomes numba's function when it is first called, so that a cached result needs no numba."""

    __name__: str

    def __init__(self, function: Callable[..., Any], *, inner: bool) -> None:
        update_wrapper(self, function)
        self._function, self.inner, self._dispatcher = function, inner, None

    def __call__(self, *given: Any) -> Any:
        return self.dispatcher(*given)

    def __reduce__(self) -> str:
        return self.__name__

    @property
    def _numba_type_(self) -> Any:
        """How numba knows it inside another kernel."""
        return self.dispatcher._numba_type_

    @property
    def dispatcher(self) -> Any:
        if self._dispatcher is None:
            load_blas()  # numba would, in the middle of another thread's import
            njit = numba.njit
            with _making:
                self._dispatcher = self._dispatcher or (
                    njit(**_INNER_OPTIONS)(self._function)
                    if self.inner
                    else _cached(njit(nogil=True, **_OPTIONS)(self._function))
                )
        return self._dispatcher


class _DisposableCache:
    """numba's own fails the call when its disk is full or one of its files is damaged."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._cache = numba.core.caching.FunctionCache(function)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._cache, name)

    def load_overload(self, *given: Any) -> Any:
        with suppress(Exception):
            return self._cache.load_overload(*given)
        with suppress(OSError):
            self._cache.flush()
        return None

    def save_overload(self, *given: Any) -> None:
        with suppress(Exception):
            self._cache.save_overload(*given)


def _cached(dispatcher: Any) -> Any:
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(COMPILED)
    with suppress(RuntimeError):  # where no folder can be written, each run compiles
        dispatcher._cache = _DisposableCache(dispatcher.py_func)
    numba.config.CACHE_DIR = usual
    return dispatcher


def kernel(function: Function) -> Function:
    """Compile once per install, and release the GIL so that threads use every core."""
    return cast("Function", Kernel(function, inner=False))


def inner(function: Function) -> Function:
    """For a step that only kernels call, and that makes no array.

    With no Python wrapper and no reference counts, it is quick to compile and to call.
    """
    return cast("Function", Kernel(function, inner=True))


def kernel_input(values: Array, dtype: type) -> Array:
    """In one layout, and writable, since a kernel is compiled anew for every other kind."""
    values = np.ascontiguousarray(values, dtype)
    return values if values.flags.writeable else values.copy()


def converged(costs: Array) -> Array:
    """Pass on the kernels' costs, unless one of them could not be proved optimal."""
    if np.isinf(costs).any():
        raise ConvergenceError(
            "The transport solver could not prove a result optimal, so none is given. "
            "Strengths that span fewer orders of magnitude should help."
        )
    return costs
