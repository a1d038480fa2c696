"""Records the files that the runtime's tests read, as NumPy and safetensors write them.

Run it in an environment that has both packages. The tests themselves need neither.
"""

from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt
from safetensors.numpy import save_file

HERE = Path(__file__).parent
INTEGERS = [f"{kind}{bits}" for kind in ("int", "uint") for bits in (8, 16, 32, 64)]
DTYPES = ["bool", *INTEGERS, "float16", "float32", "float64"]


def save(name: str, array: npt.NDArray[Any], version: tuple[int, int] | None = None) -> None:
    with (HERE / f"{name}.npy").open("wb") as file:
        np.lib.format.write_array(file, array, version=version)


def record_arrays() -> None:
    counting = np.arange(24, dtype=np.float32).reshape(2, 3, 4)
    save("counting", counting)
    save("counting_v2", counting, (2, 0))
    save("counting_v3", counting, (3, 0))
    save("counting_fortran", np.asfortranarray(counting))
    save("counting_big_endian", counting.astype(">f4"))
    save("counting_fortran_big_endian", np.asfortranarray(counting.astype(">f4")))
    save("scalar", np.array(-7, dtype=np.int64))
    save("empty", np.zeros((0, 3), dtype=np.float32))
    for dtype in DTYPES:
        save(dtype, np.array([1, 0], dtype=dtype))


def record_refused_arrays() -> None:
    save("complex", np.zeros(1, dtype=np.complex64))
    save("strings", np.array(["a"]))
    save("objects", np.array([None]))
    save("structured", np.zeros(1, dtype=[("a", "<f4")]))
    save("rank9", np.zeros((1,) * 9, dtype=np.float32))
    np.savez(HERE / "archive.npz", x=np.zeros(1))


def record_weights() -> None:
    """A state dict for the model in toy_model.c, with a tensor that it does not use."""
    tensors: dict[str, npt.NDArray[Any]] = {
        "weight": np.array([[1, 2, 3], [4, 5, 6]], dtype=np.float32),
        "bias": np.array([10, 20], dtype=np.float32),
        "unused": np.array([1, 2, 3], dtype=np.uint8),
    }
    save_file(tensors, HERE / "state_dict.safetensors", metadata={"format": "pt"})


if __name__ == "__main__":
    record_arrays()
    record_refused_arrays()
    record_weights()
