"""How hot loops are compiled. Import this from `_kernels` modules only, since Numba takes a second to load."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile a serial loop on first use, without the GIL, and cache it on disk."""
    return cast(Function, njit(nogil=True, cache=True, error_model="numpy")(function))


def vector_kernel(function: Function) -> Function:
    """Like `kernel`, but free to reorder float sums so that they use SIMD. The order is fixed once compiled."""
    return cast(Function, njit(nogil=True, cache=True, error_model="numpy", fastmath={"reassoc", "contract"})(function))
