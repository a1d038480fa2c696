"""The failure that the harness reports in one message, without a traceback."""


class BenchmarkError(Exception):
    pass
