"""Records what NumPy gives for the expressions of numpy_test.cpp, by the same names."""

import json
from pathlib import Path

import numpy as np

# Small whole numbers, with ties and a zero, so that most results are exact.
x = np.random.default_rng(0).integers(-4, 5, (3, 4, 5)).astype(np.float64)
y = np.random.default_rng(1).integers(-4, 5, (5, 4)).astype(np.float64)
i = np.array([[[4, -1, 0], [2, 2, 1], [-5, 3, 0], [1, 1, 1]]])


def scattered(add: bool) -> np.ndarray:
    result = x.copy()
    for a, b, c in np.ndindex(3, 4, 3):
        place = a, b, i[0, b, c]
        result[place] = result[place] + y[c, b] if add else y[c, b]
    return result


def updated() -> np.ndarray:
    result = x.copy()
    result[:, -3:-1] = x[:, :2] * 10
    return result


RESULTS = {
    "slice": x[:, :, 1:-1],
    "slice_step": x[:, :, ::2],
    "slice_back": x[:, :, 3:-9:-2],
    "slice_clamped": x[:, -9:9],
    "slice_back_clamped": x[:, 9:1:-1],
    "slice_empty": x[:, 3:1],
    "dynamic_slice": x[:, :, -4:-2],
    "update_slice": updated(),
    "split": np.split(x, 2, 1)[1],
    "split_at": np.split(x, [1, 4], 2)[1],
    "chunk": x[:, :, 4:],
    "concatenate": np.concatenate([x, x[:, :1]], 1),
    "stack": np.stack([y, -y], -1),
    "pad": np.pad(y, ((1, 2), (0, 1))),
    "pad_value": np.pad(y, ((1, 2), (0, 1)), constant_values=7),
    "pad_reflect": np.pad(y, ((4, 1), (2, 3)), "reflect"),
    "pad_edge": np.pad(y, ((2, 1), (0, 3)), "edge"),
    "tile": np.tile(y, (2, 1, 3)),
    "tile_last": np.tile(x, 2),
    "flip": np.flip(x, (0, 2)),
    "squeeze": np.squeeze(x[:1, :, :1]),
    "tril": np.tril(x, 1),
    "triu": np.triu(x, -1),
    "take_along_axis": np.take_along_axis(x, i, 2),
    "scatter": scattered(add=False),
    "scatter_add": scattered(add=True),
    "one_hot": np.eye(5)[i],
    "var": np.var(x, (0, 2), ddof=1),
    "norm": np.linalg.norm(x, axis=1),
    "norm_3": np.linalg.norm(x, 3, axis=1, keepdims=True),
    "norm_inf": np.linalg.norm(x, np.inf, axis=1),
    "norm_0": np.linalg.norm(x, 0, axis=1),
    "logsumexp": np.logaddexp.reduce(x * 300, 2),
    "any": np.any(x > 3, 1),
    "all": np.all(x, 2),
    "argmax": np.argmax(x, 1),
    "argmin": np.argmin(x),
    "cumsum": np.cumsum(x),
    "cumprod": np.cumprod(x, 1),
    "sort": np.sort(x, 0),
    "argsort": np.argsort(x, kind="stable"),
    "argsort_down": np.argsort(-x, 1, kind="stable"),
    "top_k": np.argsort(-x, kind="stable")[..., :2],
    "floor_divide": x // (y[:, 0] + 0.5),
    "floor_divide_integers": x.astype(int) // -3,
    "trunc_divide": np.trunc(x / (y[:, 0] + 0.5)),
    "remainder": x % (y[:, 0] + 0.5),
    "remainder_integers": x.astype(int) % -3,
    "fmod": np.fmod(x, -3),
    "roundings": np.stack([f(y / 2) for f in (np.floor, np.ceil, np.trunc, np.round, np.sign)]),
    "clip": np.clip(x, -2, y[:, 0]),
    "bits": ~(i << 2),
    "logic": np.logical_or(np.logical_and(y, y - 1), np.logical_not(y)),
    "tensordot": np.tensordot(x, y, 1),
    "tensordot_pairs": np.tensordot(x, y, ((1, 2), (1, 0))),
    "einsum": np.einsum("abc,cb->ca", x, y),
    "einsum_implicit": np.einsum("zbc,cA", x, y),
    "einsum_ellipsis": np.einsum("...c,cd,e...f->f...d", x, y, x[None, :1]),
    "einsum_diagonal": np.einsum("aii->ia", x[:, :, :4]),
    "einsum_trace": np.einsum("ii", y[1:]),
    "einsum_outer": np.einsum("ab,cb->abc", y, y[:1]),
}


def main() -> None:
    lines = [
        json.dumps(name) + ": " + json.dumps([np.shape(value), np.ravel(value).tolist()])
        for name, value in ({"x": x, "y": y, "i": i} | RESULTS).items()
    ]
    text = ",\n".join(lines).replace(", ", ",").replace("true", "1").replace("false", "0")
    Path(__file__).with_name("numpy.json").write_text("{\n" + text + "\n}\n")


if __name__ == "__main__":
    main()
