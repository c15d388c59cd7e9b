"""Compiling with numba, with a cache that notices every change to the code."""

import hashlib
import inspect
from collections.abc import Callable
from pathlib import Path
from types import FunctionType
from typing import Any

import numba
from llvmlite import binding

from wayfit.running.fingerprints import code_hash
from wayfit.running.locks import locking

LONGEST_COMPILE = 120  # seconds


def kernel(function: Callable[..., Any], variant: str = "", **options: Any) -> Any:
    """Compile on first use, and keep the result on disk.

    numba's cache looks only at the function's own file. So the name that it is cached under includes a hash of
    all that the file imports, and of the processor, as a cluster's nodes may differ and share a disk.
    """
    identity = code_hash(Path(inspect.getfile(function))) + variant + binding.get_host_cpu_name()
    function.__qualname__ = f"{function.__name__}_{hashlib.sha256(identity.encode()).hexdigest()[:12]}"
    compiled = numba.njit(**{"cache": True, "error_model": "numpy", "no_cfunc_wrapper": True, **options})(
        function
    )
    if folder := compiled.stats.cache_path:
        # Jobs that need the same kernel wait for the first of them to compile it.
        compiled.compile = locking(Path(folder, f"{function.__qualname__}.lock"), LONGEST_COMPILE)(
            compiled.compile
        )
    return compiled


def lean_kernel(function: Callable[..., Any], variant: str = "") -> Any:
    """A kernel that allocates nothing, and so need not count references to its arrays."""
    return kernel(function, variant, _nrt=False)


def inline(function: Callable[..., Any]) -> Any:
    """A part of a kernel, which allocates nothing and is compiled into its callers."""
    return numba.njit(
        forceinline=True, _nrt=False, error_model="numpy", no_cpython_wrapper=True, no_cfunc_wrapper=True
    )(function)


def specialise(function: Callable[..., Any], **names: Any) -> Callable[..., Any]:
    """A copy of the function that sees other values for these globals, which numba compiles in as constants."""
    return FunctionType(function.__code__, {**function.__globals__, **names}, function.__name__)
