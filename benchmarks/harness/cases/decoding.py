"""Greedy decoding with a pretrained language model, against Transformers."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import torch
import transformers

from harness import toolchain
from harness.case import Contest, Side, expect_close
from harness.decoder import Decoder
from harness.errors import BenchmarkError
from harness.peers import pytorch

_PROMPT = [1000 + 37 * i for i in range(64)]
_NEW_TOKENS = 16


@dataclass(frozen=True)
class Decoding:
    """A step cuts the cache back to the prompt, and decodes 16 tokens."""

    model: str
    goal: float = 1.5
    peer: str = "Transformers"
    flops: None = None

    @property
    def name(self) -> str:
        return f"decoding {_NEW_TOKENS} tokens with {Path(self.model).name}"

    def compile(self, folder: Path) -> float:
        return toolchain.compile_model(toolchain.pretrained(self.model), folder)

    @contextmanager
    def contest(self, folder: Path, threads: int) -> Iterator[Contest]:
        pytorch.configure(threads)
        peer = transformers.AutoModelForCausalLM.from_pretrained(
            toolchain.pretrained(self.model), dtype=torch.float32, attn_implementation="sdpa"
        )
        with torch.inference_mode(), Decoder(folder, threads) as decoder:
            cache = peer(torch.tensor([_PROMPT[:-1]])).past_key_values
            decoder.prefill(_PROMPT[:-1])

            # A bare loop is faster than generate().
            def theirs() -> tuple[list[int], torch.Tensor]:
                tokens = _PROMPT[-1:]
                for _ in range(_NEW_TOKENS):
                    logits = peer(torch.tensor([tokens[-1:]]), past_key_values=cache).logits[0, 0]
                    tokens.append(int(logits.argmax()))
                cache.crop(-_NEW_TOKENS)
                return tokens, logits

            def ours() -> list[int]:
                tokens = _PROMPT[-1:]
                for _ in range(_NEW_TOKENS):
                    tokens.append(int(decoder.decode(tokens[-1]).argmax()))
                decoder.rollback(len(_PROMPT) - 1)
                return tokens

            def verify() -> None:
                tokens, logits = theirs()
                if ours() != tokens:
                    raise BenchmarkError(f"{self.name}: Ingot and its peer chose other tokens")
                expect_close(self.name, decoder.logits, logits.numpy(), tolerance=1e-5)

            yield Contest(Side(ours), Side(theirs), verify)
