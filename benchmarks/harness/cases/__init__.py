"""Every case. To add one, write a class that fits harness.case.Case and list it here."""

from harness import exports
from harness.case import Case
from harness.cases import agents, classic, tiny, training
from harness.cases.chain import Chain
from harness.cases.convolution import PARTS, Convolution, Layer
from harness.cases.decoding import Decoding
from harness.cases.networks import Classifier, Encoder
from harness.cases.product import Product
from harness.cases.quantized import Generation
from harness.cases.rows import Rows

_LAYERS = [
    Layer(64, 64, side=56, window=3),
    Layer(512, 512, side=7, window=3),
    Layer(64, 128, side=56, window=3, stride=2),
    Layer(256, 64, side=56, window=1),
    Layer(3, 64, side=224, window=7, stride=2),
    Layer(144, 144, side=56, window=3, groups=144),
    Layer(144, 144, side=56, window=3, stride=2, groups=144),
]

FAMILIES: dict[str, list[Case]] = {
    "products": [
        # Thin: few rows, little depth or few columns.
        Product(1, 768, 3072),
        Product(8, 1024, 1024),
        Product(32, 4096, 1024),
        Product(3136, 64, 256),
        Product(2048, 512, 16),
        # Square.
        Product(128, 128, 128),
        Product(512, 512, 512),
        Product(1024, 1024, 1024),
        # Odd.
        Product(132, 768, 3072),
        Product(77, 1000, 333),
        Product(197, 3072, 768),
        Product(255, 257, 259),
    ],
    "networks": [
        Encoder("MiniLM, 128 tokens", exports.minilm, 1.2, length=128, width=384, longest=512),
        Encoder("BERT-base, 384 tokens", exports.bert, 1.0, exports.BERT_LENGTH, width=768),
        Classifier("ViT-B/16", exports.vit, 1.0, transformer_width=768),
        Classifier("ResNet-18", exports.resnet18, 1.3),
        Classifier("ResNet-50", exports.resnet50, 1.1),
        Classifier("MobileNetV2", exports.mobilenet_v2, 1.1),
    ],
    "tiny": [tiny.MLP, tiny.LSTM],
    "training": [training.MLP, training.CONVNET, training.GPT],
    "convolutions": [Convolution(layer, part) for layer in _LAYERS for part in PARTS],
    "passes": [Chain(1 << 24), Rows("softmax", 4096, 1024), Rows("layer norm", 4096, 1024)],
    "decoding": [
        Decoding("openai-community/gpt2"),
        Decoding("HuggingFaceTB/SmolLM2-135M-Instruct"),
    ],
    "classic": classic.CASES,
    "agents": agents.CASES,
    "gguf": [
        *(
            Generation("SmolLM2-135M", kind, decodes, goal)
            for kind in ("F16", "Q8_0", "Q4_0")
            for decodes, goal in ((True, 1.3), (False, 1.2))
        ),
        *(
            Generation("Llama-1B", kind, decodes, 1.0, cached)
            for kind in ("Q4_0", "Q4_K_M")
            for cached in (0, 2000)
            for decodes in (True, False)
        ),
    ],
}
