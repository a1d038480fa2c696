"""PyTorch, at its fastest settings."""

import ctypes
import platform
import re

import torch

NAME = "PyTorch"

# From glibc's <malloc.h>.
_M_TRIM_THRESHOLD = -1
_M_MMAP_THRESHOLD = -3


def version() -> str:
    """With the BLAS library, which decides much of the speed."""
    blas = re.search(r"BLAS_INFO=(\w+)", torch.__config__.show())
    return f"{torch.__version__} (BLAS: {blas[1] if blas else 'unknown'})"


def configure(threads: int) -> None:
    torch.set_num_threads(threads)
    # Each step frees its gradients. Left alone, glibc may give those pages back to the system, and
    # the next step then pays to fault them in again.
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_MMAP_THRESHOLD, 32 << 20)  # the most that older versions accept
        libc.mallopt(_M_TRIM_THRESHOLD, 1 << 30)
