"""Every case. To add one, write a class that fits harness.case.Case and list it here."""

from harness.case import Case
from harness.cases.chain import Chain
from harness.cases.convolution import PARTS, Convolution, Layer
from harness.cases.decoding import Decoding
from harness.cases.product import Product
from harness.cases.rows import Rows
from harness.cases.training import TrainingStep

_LAYERS = [
    Layer(64, 64, side=56, window=3),
    Layer(512, 512, side=7, window=3),
    Layer(64, 128, side=56, window=3, stride=2),
    Layer(256, 64, side=56, window=1),
    Layer(3, 64, side=224, window=7, stride=2),
    Layer(144, 144, side=56, window=3, groups=144),
    Layer(144, 144, side=56, window=3, stride=2, groups=144),
]

CASES: list[Case] = [
    Product(132, 768, 3072),
    Product(512, 512, 512),
    Product(1, 768, 3072),
    Product(77, 1000, 333),
    *(Convolution(layer, part) for layer in _LAYERS for part in PARTS),
    TrainingStep(batch=128),
    Chain(1 << 24),
    Rows("softmax", 4096, 1024),
    Rows("layer norm", 4096, 1024),
    Decoding("openai-community/gpt2"),
    Decoding("HuggingFaceTB/SmolLM2-135M-Instruct"),
]
