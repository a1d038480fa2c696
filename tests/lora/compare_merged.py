"""Loads a merged model in Transformers, and compares its logits with the adapted model's."""

import argparse
import sys
from pathlib import Path

import numpy as np
import torch
import transformers as hf


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="with config.json and the merged weights")
    parser.add_argument("tokens", type=Path, help="an .npy file of [batch, seq] ids")
    parser.add_argument("logits", type=Path, help="an .npy file with Ingot's logits for them")
    parser.add_argument("tolerance", type=float, help="relative to the largest logit")
    options = parser.parse_args()

    model, report = hf.AutoModelForCausalLM.from_pretrained(
        options.folder, dtype=torch.float32, local_files_only=True, output_loading_info=True
    )
    problems = {kind: found for kind, found in report.items() if found}
    with torch.no_grad():
        theirs = model.eval()(torch.from_numpy(np.load(options.tokens)).long()).logits.numpy()
    difference = float(np.abs(theirs - np.load(options.logits)).max())
    largest = float(np.abs(theirs).max())
    print(f"problems in loading: {problems or 'none'}")
    print(f"logits up to {largest:.4g} differ by at most {difference:.3g}")
    return 0 if not problems and difference <= options.tolerance * largest else 1


if __name__ == "__main__":
    sys.exit(main())
