"""Runs the .mlir tests of the dialects and the passes. CMake writes the paths that it needs."""

import os
from pathlib import Path

import lit.formats

config.name = "Ingot"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir"]
config.test_source_root = str(Path(__file__).parent)
config.environment["PATH"] = os.pathsep.join([*config.tool_folders, config.environment["PATH"]])

# A variable that FileCheck captured in one entry point must not be matched in the next.
config.environment["FILECHECK_OPTS"] = "--enable-var-scope"
