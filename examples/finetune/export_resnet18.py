"""Writes timm's ResNet-18 for ImageNet as an ONNX file, with the outputs `features` and `logits`.

Usage: export_resnet18.py FILE. Needs torch, timm and onnxscript.
"""

import sys
from typing import Any

import timm
import torch


def main() -> None:
    model = timm.create_model("resnet18.a1_in1k", pretrained=True).eval()

    def forward(images: torch.Tensor) -> tuple[Any, Any]:
        features = model.forward_head(model.forward_features(images), pre_logits=True)
        return features, model.fc(features)

    model.forward = forward
    torch.onnx.export(
        model,
        (torch.zeros(2, 3, 224, 224),),
        sys.argv[1],
        input_names=["images"],
        output_names=["features", "logits"],
        dynamic_shapes=({0: "batch", 2: "height", 3: "width"},),
        external_data=False,
    )


if __name__ == "__main__":
    main()
