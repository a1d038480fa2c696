"""A process that runs functions, and that may crash or hang without harm to the others."""

import contextlib
import multiprocessing
import time
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any

from harness.errors import BenchmarkError


def _serve(connection: "Connection[Any, Any]") -> None:
    with contextlib.suppress(EOFError):
        while True:
            function, arguments = connection.recv()
            try:
                connection.send((function(*arguments), None))
            except Exception as error:  # whatever it is, the parent reports it
                connection.send((None, f"{type(error).__name__}: {error}"))


class Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._connection, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs,))
        self._process.start()
        theirs.close()

    def call(self, deadline: float, function: Callable[..., Any], *arguments: object) -> Any:  # noqa: ANN401
        try:
            self._connection.send((function, arguments))
            if not self._connection.poll(max(deadline - time.time(), 0)):
                self._process.kill()
                raise BenchmarkError("its time ran out")
            result, error = self._connection.recv()
        except (EOFError, OSError) as cause:
            raise BenchmarkError("its process crashed") from cause
        if error:
            raise BenchmarkError(error)
        return result

    def close(self) -> None:
        self._connection.close()
        self._process.join(5)
        self._process.kill()
