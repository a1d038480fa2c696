"""Measures Ingot against its peers. Start it with benchmarks/run."""
