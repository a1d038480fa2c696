"""Every case. To add one, write a class that fits harness.case.Case and list it here."""

from harness.case import Case
from harness.cases.chain import Chain
from harness.cases.product import Product
from harness.cases.rows import Rows
from harness.cases.training import TrainingStep

CASES: list[Case] = [
    Product(132, 768, 3072),
    Product(512, 512, 512),
    Product(1, 768, 3072),
    Product(77, 1000, 333),
    TrainingStep(batch=128),
    Chain(1 << 24),
    Rows("softmax", 4096, 1024),
    Rows("layer norm", 4096, 1024),
]
