"""Writes the networks as ONNX files. All but MiniLM have seeded weights and fixed shapes."""

import contextlib
import functools
import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import huggingface_hub
import torch
import transformers

IMAGE = (3, 224, 224)
BERT_LENGTH = 384
CLASSES = 1000
_OPSET = 18

Module = Any
Export = Callable[[Path], None]


def minilm(file: Path) -> None:
    published = huggingface_hub.hf_hub_download("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx")
    shutil.copyfile(published, file)


def bert(file: Path) -> None:
    """Gives every token's state. A classifier would need only one token of the last layer."""
    config = transformers.BertConfig(attn_implementation="eager")
    model = _seeded(functools.partial(transformers.BertModel, add_pooling_layer=False), config)
    ids = torch.zeros(1, BERT_LENGTH, dtype=torch.int64)
    inputs = {"input_ids": ids, "attention_mask": ids + 1, "token_type_ids": ids.clone()}
    _export(model, inputs, "last_hidden_state", file)


def vit(file: Path) -> None:
    from transformers.models.vit.modeling_vit import eager_attention_forward

    # Under its own name, eager attention is exported with a mask that hides nothing.
    transformers.AttentionInterface.register("unmasked", eager_attention_forward)
    config = transformers.ViTConfig(num_labels=CLASSES, attn_implementation="unmasked")
    _export_classifier(_seeded(transformers.ViTForImageClassification, config), file)


def resnet18(file: Path) -> None:
    config = transformers.ResNetConfig(
        num_labels=CLASSES, layer_type="basic", depths=[2] * 4, hidden_sizes=[64, 128, 256, 512]
    )
    _export_classifier(_calibrated(transformers.ResNetForImageClassification, config), file)


def resnet50(file: Path) -> None:
    config = transformers.ResNetConfig(num_labels=CLASSES)
    _export_classifier(_calibrated(transformers.ResNetForImageClassification, config), file)


def mobilenet_v2(file: Path) -> None:
    # TensorFlow's padding is lopsided, and would be exported as ops of its own.
    config = transformers.MobileNetV2Config(
        num_labels=CLASSES, tf_padding=False, layer_norm_eps=1e-5
    )
    _export_classifier(_calibrated(transformers.MobileNetV2ForImageClassification, config), file)


def _seeded(network: Callable[[Any], Module], config: object) -> Module:
    """Biases and gains are disturbed, or the exporter would drop them or merge the equal ones."""
    torch.manual_seed(0)
    model = network(config).requires_grad_(False)
    for parameter in model.parameters():
        if parameter.ndim == 1:
            parameter += 0.05 * torch.randn_like(parameter)
    return model


def _calibrated(network: Callable[[Any], Module], config: object) -> Module:
    """Batch norms take the statistics of one batch, which keeps activations near 1 at any depth."""
    model = _seeded(network, config)
    for layer in model.modules():
        if isinstance(layer, torch.nn.BatchNorm2d):
            layer.momentum = 1.0
    model.train()(torch.randn(2, *IMAGE))
    return model


def _export_classifier(model: Module, file: Path) -> None:
    _export(model, {"pixel_values": torch.zeros(1, *IMAGE)}, "logits", file)


def _export(model: Module, inputs: dict[str, torch.Tensor], output: str, file: Path) -> None:
    # Standard output holds the report alone.
    with contextlib.redirect_stdout(sys.stderr):
        torch.onnx.export(
            model.eval(),
            (),
            file,
            kwargs=inputs,
            input_names=list(inputs),
            output_names=[output],
            opset_version=_OPSET,
            external_data=False,
            verbose=False,
        )
