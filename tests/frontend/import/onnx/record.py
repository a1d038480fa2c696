"""Records ONNX Runtime's results for what ONNX's own cases leave out, as recorded.tar.xz.

Needs onnx and onnxruntime. Each case is a graph in ONNX's text syntax, with seeded inputs. It runs
at two values of each named size.
"""

import lzma
import tarfile
import tempfile
from pathlib import Path

import numpy as np
import onnx
import onnx.parser
import onnxruntime
from onnx import helper, numpy_helper

SIZES = [{"n": 3, "h": 7, "w": 10}, {"n": 1, "h": 12, "w": 5}]
IMAGE = "float[n,4,h,w] x"
CASES: dict[str, str] = {}


def case(
    name: str,
    inputs: str,
    body: str,
    opset: int = 18,
    outputs: str = "float y",
    functions: str = "",
) -> None:
    header = f'<ir_version: 10, opset_import: ["": {opset}, "local": 1]>'
    CASES[name] = f"{header} {name} ({inputs}) => ({outputs}) {{ {body} }} {functions}"


def ints(name: str, *values: int) -> str:
    return f"{name} = Constant <value = int64[{len(values)}] {{{', '.join(map(str, values))}}}> () "


def floats(name: str, *values: float) -> str:
    return f"{name} = Constant <value = float[{len(values)}] {{{', '.join(map(str, values))}}}> () "


def scalar(name: str, value: float, dtype: str = "float") -> str:
    return f"{name} = Constant <value = {dtype} {{{value}}}> () "


for mode in ("SAME_UPPER", "SAME_LOWER", "VALID"):
    window = f'auto_pad = "{mode}", strides = [2, 3]'
    case(f"conv_{mode}", f"{IMAGE}, float[6,2,3,4] k", f"y = Conv <{window}, group = 2> (x, k)")
    case(
        f"transposed_{mode}",
        f"{IMAGE}, float[4,3,3,4] k, float[6] b",
        f"y = ConvTranspose <{window}, group = 2> (x, k, b)",
    )
    for pool in ("MaxPool", "AveragePool", "LpPool"):
        case(f"{pool}_{mode}", IMAGE, f"y = {pool} <{window}, kernel_shape = [3, 4]> (x)")
WIDE = "kernel_shape = [3, 3], pads = [2, 0, 1, 2], strides = [2, 2], ceil_mode = 1"
for flag in (0, 1):
    case(
        f"average_wide_pads_{flag}",
        IMAGE,
        f"y = AveragePool <{WIDE}, count_include_pad = {flag}> (x)",
        19,
    )
    case(
        f"max_positions_{flag}",
        IMAGE,
        f"y, i = MaxPool <{WIDE}, storage_order = {flag}> (x)",
        outputs="float y, int64 i",
    )
    case(
        f"gru_{flag}",
        "float[h,3,2] x, float[2,9,2] k, float[2,9,3] r, float[2,18] b",
        "lengths = Constant <value = int32[3] {7, 2, 5}> () "
        f'y, last = GRU <hidden_size = 3, direction = "bidirectional", linear_before_reset = '
        f"{flag}> (x, k, r, b, lengths)",
        outputs="float y, float last",
    )
    case(
        f"lstm_{flag}",
        "float[h,n,2] x, float[1,12,2] k, float[1,12,3] r, float[1,24] b, float[1,n,3] s, "
        "float[1,9] p",
        f'y, last, cell = LSTM <hidden_size = 3, direction = "reverse", input_forget = {flag}, '
        f'clip = 0.7> (x, k, r, b, "", s, s, p)',
        outputs="float y, float last, float cell",
    )
case(
    "rnn_activations",
    "float[h,n,2] x, float[2,3,2] k, float[2,3,3] r",
    'y = RNN <hidden_size = 3, direction = "bidirectional", activations = ["HardSigmoid", '
    '"ScaledTanh"], activation_alpha = [0.3, 0.8], activation_beta = [0.4, 1.5]> (x, k, r)',
)
case(
    "unpool_to_shape",
    IMAGE,
    "p, i = MaxPool <kernel_shape = [2, 2], strides = [2, 2]> (x) s = Shape (x) y = MaxUnpool "
    "<kernel_shape = [2, 2], strides = [2, 2]> (p, i, s)",
)
case("global_norm", IMAGE, "y = GlobalLpPool <p = 3> (x)")
case(
    "zero_pad_then_max",
    IMAGE,
    "a = Abs (x) m = Neg (a) "
    + ints("p", 0, 0, 1, 1, 0, 0, 1, 1)
    + "q = Pad (m, p) y = MaxPool <kernel_shape = [2, 2]> (q)",
)
for mode in ("constant", "reflect", "edge", "wrap"):
    case(
        f"pad_{mode}",
        IMAGE,
        ints("p", 3, -1 if mode != "wrap" else 1, 2, 2)
        + ints("a", -1, 2)
        + scalar("v", 1.5)
        + f'y = Pad <mode = "{mode}"> (x, p, v, a)',
        19,
    )
for mode in ("nearest", "linear", "cubic"):
    for transform in (
        "half_pixel",
        "half_pixel_symmetric",
        "pytorch_half_pixel",
        "align_corners",
        "asymmetric",
    ):
        case(
            f"resize_{mode}_{transform}",
            IMAGE,
            floats("s", 1, 1, 1.5, 0.6)
            + f'y = Resize <mode = "{mode}", coordinate_transformation_mode = "{transform}"> (x, '
            f'"", s)',
            19,
        )
    for padding in ("zeros", "border", "reflection"):
        case(
            f"grid_{mode}_{padding}",
            f"{IMAGE}, float[n,3,5,2] g",
            f'y = GridSample <mode = "{mode}", padding_mode = "{padding}"> (x, g)',
            20,
        )
case("resize_opset_10", IMAGE, floats("s", 1, 1, 2, 0.6) + "y = Resize (x, s)", 10)
case(
    "resize_by_floats",
    IMAGE,
    "s = Shape (x) f = Cast <to = 1> (s) "
    + floats("k", 1, 1, 1.5, 2)
    + 'm = Mul (f, k) d = Floor (m) z = Cast <to = 7> (d) y = Resize <mode = "linear"> (x, "", '
    '"", z)',
)
for mode in ("avg", "max"):
    case(
        f"roi_align_{mode}",
        "float[2,3,h,w] x",
        "r = Constant <value = float[2,4] {0, 1, 9, 6, -2, 2.5, 3, 4}> () "
        + ints("b", 1, 0)
        + f'y = RoiAlign <mode = "{mode}", output_height = 2, output_width = 3> (x, r, b)',
    )
case(
    "roi_pool",
    "float[2,3,h,w] x",
    "r = Constant <value = float[2,5] {1, 0, 1, 9, 6, 0, 5, 3, 30, 9}> () y = MaxRoiPool "
    "<pooled_shape = [2, 3], spatial_scale = 0.5> (x, r)",
)
case(
    "slices",
    IMAGE,
    ints("s", -2, 100, -100)
    + ints("e", -(2**63) + 1, 1, -200)
    + ints("a", 2, 3, 1)
    + ints("t", -1, -2, -1)
    + "y = Slice (x, s, e, a, t)",
)
case(
    "old_attributes",
    IMAGE,
    "a = Slice <starts = [1], ends = [-1], axes = [3]> (x) b = Clip <min = -0.5> (a) c = Pad "
    "<pads = [0, 1, 0, 0, 0, 0, 0, 1], value = 2.0> (b) d, e = Split <axis = 1, split = [2, 3]> "
    "(c) y = Unsqueeze <axes = [0]> (e)",
    9,
)
for opset in (11, 13):
    case(f"softmax_opset_{opset}", IMAGE, "y = Softmax (x)", opset)
case("cast_twice", IMAGE, "i = Cast <to = 6> (x) y = Cast <to = 9> (i)", outputs="bool y")
case(
    "expand_idiom",
    "float[n,h] x, float[1,1] k",
    "s = Shape <end = 1> (x) "
    + ints("m", -1)
    + ints("one", 1)
    + "t = Concat <axis = 0> (s, m) q = Equal (t, m) u = Where (q, one, t) y = Expand (k, u)",
)
case(
    "range_of_sizes",
    "float[n,h] x",
    "s = Shape (x) "
    + scalar("i", 1, "int64")
    + scalar("d", -2, "int64")
    + "e = Gather (s, i) y = Range (e, i, d)",
    outputs="int64 y",
)
case(
    "integer_shapes",
    "float[n,h] x",
    "s = Shape (x) m = Neg (s) "
    + ints("four", 4)
    + ints("two", 2)
    + ints("down", -2)
    + "r = Mod (m, four) p = Pow (s, two) d = Div (p, down) t = Sub (r, d) y = ConstantOfShape (t)",
)
case(
    "loop_over_rows",
    "float[h,2] x",
    "s = Shape (x) "
    + scalar("z", 0, "int64")
    + scalar("go", 1, "bool")
    + "m = Gather (s, z) y = Loop <body = b (int64 i, bool c) => (bool d, float[2] r) "
    "{ d = Cast <to = 9> (go) r = Gather (x, i) }> (m, go)",
)
case("determinant", "float[n,5,5] x", "y = Det (x)")
for how in ("mul", "min"):
    case(
        f"scatter_{how}",
        "float[4,5] x, float[2,3] u",
        "i = Constant <value = int64[2,3] {1, 1, -1, 0, 2, 0}> () "
        + f'y = ScatterElements <axis = 1, reduction = "{how}"> (x, i, u)',
    )
case(
    "branch",
    IMAGE,
    "s = ReduceSum <keepdims = 0> (x) "
    + scalar("z", 0)
    + "c = Greater (s, z) y = If <then_branch = a () => (float p) { p = Tanh (x) }, else_branch "
    "= b () => (float q) { q = Neg (x) }> (c)",
)
case(
    "loop_until",
    "float[n] x",
    scalar("most", 50, "int64")
    + scalar("go", 1, "bool")
    + scalar("z", 30)
    + "y = Loop <body = b (int64 i, bool c, float[n] v) => (bool d, float[n] u) { u = Add (v, v) "
    "m = ReduceL1 <keepdims = 0> (u) d = Less (m, z) }> (most, go, x)",
)
case(
    "scan_axes",
    "float[n] s, float[n,h] x",
    "last, y = Scan <num_scan_inputs = 1, scan_input_axes = [1], scan_input_directions = [1], "
    "scan_output_axes = [-1], scan_output_directions = [1], body = b (float[n] t, float[n] r) => "
    "(float[n] u, float[n] v) { u = Add (t, r) v = Mul (u, r) }> (s, x)",
    outputs="float last, float y",
)
case(
    "functions",
    IMAGE,
    "a = local.twice <slope = 0.3> (x) y = local.leak (a)",
    functions='<domain: "local", opset_import: ["": 18]> leak <slope: float = 0.6> (p) => (q) { '
    "q = LeakyRelu <alpha: float = @slope> (p) } "
    '<domain: "local", opset_import: ["": 18, "local": 1]> twice <slope> (p) => (q) { r = '
    "local.leak <slope: float = @slope> (p) q = Add (r, r) }",
)
case(
    "narrow_integers",
    "float[4,6] x",
    "z = Constant <value = int4[4,2] {225, 48, 47, 16}> () s = Constant <value = float[4,2] "
    "{0.1, 0.2, 0.3, 0.1, 0.2, 0.3, 0.1, 0.2}> () q = QuantizeLinear <block_size = 3> (x, s, z) "
    "y = DequantizeLinear <block_size = 3> (q, s, z)",
    21,
)

# Composites, and their near misses.
for name, (first, second) in {"last": (3, 3), "middle": (1, 1), "mixed": (3, 2)}.items():
    case(
        f"spelled_norm_{name}",
        IMAGE,
        scalar("two", 2)
        + scalar("e", 0.01)
        + f"m = ReduceMean <axes = [{first}]> (x) d = Sub (x, m) s = Pow (d, two) v = ReduceMean "
        f"<axes = [{second}]> (s) a = Add (v, e) r = Sqrt (a) y = Div (d, r)",
        13,
        "float y, float v",
    )
    case(
        f"spelled_softmax_{name}",
        IMAGE,
        f"m = ReduceMax <axes = [{first}]> (x) d = Sub (x, m) e = Exp (d) s = ReduceSum <axes = "
        f"[{second}]> (e) y = Div (e, s)",
        11,
    )
for root in (1.4142135, 1.5):
    case(
        f"spelled_gelu_{int(root * 10)}",
        IMAGE,
        scalar("r", root)
        + scalar("one", 1)
        + scalar("half", 0.5)
        + "d = Div (x, r) e = Erf (d) a = Add (e, one) m = Mul (x, a) y = Mul (m, half)",
    )
QKV = "float[n,2,h,4] q, float[n,2,4,w] k, float[n,2,w,3] v, float[h,1] m"
SCORES = (
    scalar("zero", 0) + scalar("two", 2) + "s = MatMul (q, k) t = Div (s, two) c = Less (m, zero) "
)
for name, fill, axis, outputs in [
    ("biased", -30, -1, "float y"),
    ("empty_rows", "-inf", -1, "float y"),
    ("other_axis", -3, 2, "float y"),
    ("shown", -3, -1, "float y, float p"),
]:
    masked = (
        SCORES
        + scalar("fill", fill)
        + f"b = Where (c, fill, m) l = Add (t, b) p = Softmax <axis = {axis}> (l) "
    )
    case(f"spelled_attention_{name}", QKV, masked + "y = MatMul (p, v)", outputs=outputs)
    case(
        f"guarded_attention_{name}",
        QKV,
        masked + "bad = IsNaN (p) g = Where (bad, zero, p) y = MatMul (g, v)",
        outputs=outputs,
    )


def write_case(folder: Path, model: bytes, feeds: list[dict[str, np.ndarray]]) -> None:
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.log_severity_level = 3
    session = onnxruntime.InferenceSession(model, options)
    for number, feed in enumerate(feeds):
        data = folder / f"test_data_set_{number}"
        results = session.run(None, feed)
        data.mkdir(parents=True)
        for kind, arrays in (("input", feed.values()), ("output", results)):
            for index, array in enumerate(arrays):
                onnx.save_tensor(numpy_helper.from_array(array), data / f"{kind}_{index}.pb")
    (folder / "model.onnx").write_bytes(model)


def write_archive(folder: Path, archive: Path) -> None:
    def anonymous(info: tarfile.TarInfo) -> tarfile.TarInfo:
        return info.replace(mtime=0, uid=0, gid=0, uname="", gname="", deep=False)

    with lzma.open(archive, "wb") as file, tarfile.open(fileobj=file, mode="w") as tar:
        tar.add(folder, ".", filter=anonymous)


def draw(
    value: onnx.ValueInfoProto, sizes: dict[str, int], random: np.random.Generator
) -> np.ndarray:
    """Few digits keep the archive small."""
    kind = value.type.tensor_type
    shape = [sizes.get(extent.dim_param, extent.dim_value) for extent in kind.shape.dim]
    return (random.integers(-90, 90, shape) / 64 + 1 / 256).astype(
        helper.tensor_dtype_to_np_dtype(kind.elem_type)
    )


def write_stand_in(file: Path) -> None:
    """For examples/finetune, where the real ResNet-18 would need PyTorch."""
    model = onnx.parser.parse_model(
        '<ir_version: 8, opset_import: ["": 18]> net (float[n,3,64,64] x) => (float features) {'
        "p = AveragePool <kernel_shape = [6, 6], strides = [4, 4], pads = [1, 1, 1, 1]> (x) "
        'c = Conv <strides = [2, 2]> (p, "layer4.weight") r = Relu (c) features = Flatten (r) }'
    )
    weight = np.random.default_rng(0).normal(0, 0.3, (8, 3, 2, 2)).astype(np.float32)
    model.graph.initializer.append(numpy_helper.from_array(weight, "layer4.weight"))
    onnx.save(model, file)


def main() -> None:
    write_stand_in(Path(__file__).with_name("stand_in.onnx"))
    with tempfile.TemporaryDirectory() as folder:
        for name, text in CASES.items():
            model = onnx.parser.parse_model(text)
            for output in model.graph.output:
                output.type.tensor_type.ClearField("shape")
            random = np.random.default_rng(0)
            feeds = [{x.name: draw(x, sizes, random) for x in model.graph.input} for sizes in SIZES]
            write_case(Path(folder) / name, model.SerializeToString(), feeds)
        write_archive(Path(folder), Path(__file__).with_name("recorded.tar.xz"))


if __name__ == "__main__":
    main()
