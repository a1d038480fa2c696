"""The peak resident memory of Ingot and of a peer, each in a fresh process."""

import functools
import pickle
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from harness import toolchain
from harness.results import Memory
from harness.runtime import Array


def measure(
    folder: Path,
    entry: str,
    inputs: Mapping[str, Array],
    threads: int,
    start_peer: functools.partial[Any],
) -> Memory:
    """`start_peer` returns a step. Its module should import the peer, and nothing else large."""
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        command: list[str | Path] = [toolchain.INGOT_RUN, "run", folder, "--entry", entry]
        command += ["--threads", str(threads), "--output-dir", scratch / "outputs"]
        for index, (input_name, array) in enumerate(inputs.items()):
            np.save(scratch / f"{index}.npy", array)
            command += ["--input", f"{input_name}={scratch / f'{index}.npy'}"]
        # Calls allocate nothing, so one is enough.
        toolchain.run("time", "-f%M", "-o", scratch / "kilobytes", *command)
        ours = 1024 * int((scratch / "kilobytes").read_text())

        job, module = scratch / "job", start_peer.func.__module__
        job.write_bytes(pickle.dumps(start_peer))
        printed = toolchain.run(sys.executable, "-P", "-m", "harness.peers.resident", module, job)
        imported, theirs = map(int, printed.split()[-2:])
        return Memory(ours, theirs, imported)
