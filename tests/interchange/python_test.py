"""Checks examples/python/artifact.py, and the session in docs/interchange.md, against NumPy.

Arguments: the `ingot` program, and the folder of the compiled Fashion-MNIST example.
"""

import contextlib
import doctest
import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np
from artifact import Artifact, IngotError
from numpy.testing import assert_allclose, assert_array_equal

INGOT, FASHION = sys.argv[1], Path(sys.argv[2])
PAGE = Path(__file__).parents[2] / "docs" / "interchange.md"
NUMBERS = {f"{kind}{bits}": f"{kind}{bits // 8}" for kind in "iu" for bits in (8, 16, 32, 64)}
NUMBERS |= {f"f{bits}": f"f{bits // 8}" for bits in (16, 32, 64)}


def doubling(dtype: str) -> str:
    return f"""graph.entry "{dtype}" {{
      %x = graph.input "x" : {dtype}[n, 2]
      %y = graph.add %x, %x : {dtype}[n, 2]
      graph.output "y", %y : {dtype}[n, 2]
    }}"""


GRAPH = f"""graph.model "types" version 1 {{
  graph.dim "n" from 0 to 8
  {" ".join(map(doubling, [*NUMBERS, "bf16"]))}
  graph.entry "swap" {{
    %flag = graph.input "flag" : bool[n]
    %x = graph.input "é" : f64[]
    graph.output "scalar", %x : f64[]
    graph.output "same", %flag : bool[n]
  }}
}}"""


def fashion_in_numpy(x: np.ndarray) -> np.ndarray:
    file = (FASHION / "weights.safetensors").read_bytes()
    start = 8 + int.from_bytes(file[:8], "little")
    header = json.loads(file[8:start])

    def read(name: str) -> np.ndarray:
        begin, end = header[name]["data_offsets"]
        return np.frombuffer(file[start + begin : start + end], "<f4").reshape(
            header[name]["shape"]
        )

    hidden = np.maximum(x.astype("f8") @ read("hidden.weight").T + read("hidden.bias"), 0)
    odds = np.exp(hidden @ read("out.weight").T + read("out.bias"))
    return odds / odds.sum(axis=1, keepdims=True)


class PythonExample(unittest.TestCase):
    @classmethod
    def setUpClass(cls) -> None:
        folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory(prefix="ingot tést ")))
        cls.enterClassContext(contextlib.chdir(folder))
        Path("types.mlir").write_text(GRAPH, encoding="utf-8")
        subprocess.run([INGOT, "compile", "types.mlir", "-o", "types"], check=True)
        Path("out").symlink_to(FASHION)
        cls.types = cls.enterClassContext(contextlib.closing(Artifact(folder / "types")))

    def setUp(self) -> None:
        self.fashion = self.enterContext(contextlib.closing(Artifact(FASHION)))
        self.x = np.random.default_rng(0).standard_normal((6, 784), dtype="f4")

    def test_a_network_agrees_with_numpy_in_any_layout(self) -> None:
        unaligned = np.frombuffer(b"." + self.x.tobytes(), "f4", offset=1).reshape(6, 784)
        for x in (self.x, self.x[::-2], self.x[:0], np.asfortranarray(self.x), unaligned):
            probs = self.fashion.call("predict", {"x": x})["probs"]
            assert_allclose(probs, fashion_in_numpy(x), rtol=2e-5)

    def test_training_changes_the_weights(self) -> None:
        label = np.arange(6, dtype="i4")
        expected = -np.log(fashion_in_numpy(self.x)[label, label]).mean()
        first, second = (self.fashion.call("train", {"label": label, "x": self.x}) for _ in "12")
        assert_allclose(first["loss"], expected, rtol=2e-5)
        self.assertLess(second["loss"], first["loss"])

    def test_every_type_both_ways(self) -> None:
        for entry, dtype in NUMBERS.items():
            x, y = np.arange(6, dtype=dtype).reshape(3, 2), np.zeros((3, 2), dtype)
            assert_array_equal(self.types.call(entry, {"x": x})["y"], x + x, strict=True)
            self.types.call_dlpack(entry, {"x": x}, {"y": y})
            assert_array_equal(y, x + x)
        one_and_three = np.array([[0x3F80, 0x4040]], "u2")
        assert_array_equal(self.types.call("bf16", {"x": one_and_three})["y"], [[0x4000, 0x40C0]])

    def test_bools_and_scalars(self) -> None:
        flag, scalar = np.array([True, False, True]), np.array(2.5)
        outputs = self.types.call("swap", {"flag": flag, "é": scalar})
        assert_array_equal(outputs["same"], flag, strict=True)
        assert_array_equal(outputs["scalar"], scalar, strict=True)
        outputs = {"scalar": np.zeros(()), "same": np.zeros(3, "u1")}
        self.types.call_dlpack("swap", {"flag": flag.view("u1"), "é": scalar}, outputs)
        self.assertEqual((outputs["scalar"], list(outputs["same"])), (2.5, [1, 0, 1]))

    def test_numpys_dlpack_views_are_read_and_written_in_place(self) -> None:
        for rows in (slice(None), slice(2, 5), slice(3, 3), slice(4, None, 7)):
            probs, expected = np.zeros((6, 10), "f4"), np.zeros((6, 10))
            self.fashion.call_dlpack("predict", {"x": self.x[rows]}, {"probs": probs[rows]})
            expected[rows] = fashion_in_numpy(self.x[rows])
            assert_allclose(probs, expected, rtol=2e-5)

    def test_mistakes_are_exceptions(self) -> None:
        def refused(pattern: str) -> contextlib.AbstractContextManager[object]:
            return self.assertRaisesRegex(IngotError, pattern)

        outputs = {"probs": np.zeros((3, 10), "f4")}
        with refused(r"input 'x' has strides \[1568, 1\]"):
            self.fashion.call_dlpack("predict", {"x": self.x[::2]}, outputs)
        with refused("input 'x' is complex64"):
            self.fashion.call_dlpack("predict", {"x": self.x.astype("c8")}, outputs)
        with refused("must be float32, not >f4"):
            self.fashion.call("predict", {"x": self.x.astype(">f4")})
        with refused("has rank 9"):
            self.fashion.call("predict", {"x": np.zeros([1] * 9, "f4")})
        with refused(r"takes \['x'\], not \['y'\]"):
            self.fashion.call("predict", {"y": self.x})
        with refused("absent"):
            Artifact(FASHION, "absent.safetensors")
        self.fashion.close()
        with refused("null"):
            self.fashion.call("predict", {"x": self.x})

    def test_the_session_in_the_docs(self) -> None:
        session = PAGE.read_text(encoding="utf-8").replace("```", "\n")
        test = doctest.DocTestParser().get_doctest(session, {}, PAGE.name, str(PAGE), 0)
        self.assertTrue(test.examples)
        self.assertEqual(doctest.DocTestRunner().run(test).failed, 0)


unittest.main(argv=sys.argv[:1])
