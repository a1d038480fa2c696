"""Prints the coefficients in passes/cpu/emit/maths/erf.cpp, each table with its largest error.

Each is a weighted least-squares fit at Chebyshev's points, which comes close to the best
polynomial. Needs mpmath.
"""

import struct
from collections.abc import Callable

import mpmath as mp

mp.mp.dps = 80
Function = Callable[[mp.mpf], mp.mpf]


def fit(
    name: str, f: Function, weight: Function, ends: tuple[float, float], terms: int, bits: int
) -> None:
    low, high = map(mp.mpf, ends)
    count = 3 * terms
    angles = [mp.pi * (i + 0.5) / count for i in range(count)]
    points = [low + (high - low) * (1 + mp.cos(angle)) / 2 for angle in angles]
    weights = [weight(t) for t in points]
    rest = mp.matrix([f(t) * w for t, w in zip(points, weights, strict=True)])
    rows = [[w * t**k for k in range(terms)] for t, w in zip(points, weights, strict=True)]
    basis = mp.matrix(rows)

    # Coefficients are rounded one by one, so that the later ones make up for it.
    coefficients = []
    for k in range(terms):
        free = basis[:, k:]
        value = float(mp.lu_solve(free.T * free, free.T * rest)[0])
        if bits == 32:
            value = struct.unpack("f", struct.pack("f", value))[0]
        rest -= basis[:, k] * value
        coefficients.append(f"{value:.9g}" if bits == 32 else repr(value))
    print(f"// largest error: {mp.nstr(mp.norm(rest, mp.inf), 2)}")
    print(f"constexpr double {name}_f{bits}[] = {{{', '.join(coefficients)}}};")


def near(z: mp.mpf) -> mp.mpf:
    """erf(x) / x - 1, for z = x * x."""
    return mp.erf(mp.sqrt(z)) / mp.sqrt(z) - 1


def far(t: mp.mpf) -> mp.mpf:
    """The fourth root of erfc(x), for t = x - 1."""
    return mp.root(mp.erfc(t + 1), 4)


def tail(t: mp.mpf) -> mp.mpf:
    """erfc(x) * exp(x * x) * (1 + 2x) - 1, for t = (x - 3) / (x + 3)."""
    x = 3 * (1 + t) / (1 - t)
    return mp.erfc(x) * mp.exp(x * x) * (1 + 2 * x) - 1


def main() -> None:
    for bits, saturates, vanishes, terms in ((32, 4, 11, (7, 8, 10)), (64, 6, 28, (12, 21, 22))):
        fit("near", near, lambda _: 1, (0, 1), terms[0], bits)
        fit("far", far, lambda t: 4 * far(t) ** 3, (0, saturates - 1), terms[1], bits)
        ends = (-2.5 / 3.5, (vanishes - 3) / (vanishes + 3))
        fit("tail", tail, lambda _: 1, ends, terms[2], bits)


if __name__ == "__main__":
    main()
