"""Exchanges ciphertexts between `snug` and other libraries, in both directions.

Prints where each library disagrees, and fails unless that is what expected.txt records.
"""

import argparse
import difflib
import random
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, groupby
from pathlib import Path

from parties import HERE, Peer, Setting, Snug, Value, install

ROOT = HERE.parent.parent
# Logarithms in floating point go wrong at exact powers, so every power of two is here.
POWERS_OF_TWO = [2**bits for bits in range(1, 16)]
RADIXES = sorted([*POWERS_OF_TWO, 3, 10, 26, 36, 62, 85, 100, 255, 257, 1000, 10000])
TWEAK_BYTES = {"ff3": 8, "ff3-1": 7}


@dataclass(frozen=True)
class Sweep:
    """Values of many lengths under one setting. `snug` seals `plain` and refuses `invalid`."""

    setting: Setting
    plain: list[Value]
    sealed: list[Value]
    invalid: list[Value]


def lengths(cipher: str, radix: int) -> tuple[list[int], list[int]]:
    """Lengths that the standard allows, and the nearest that it does not."""
    shortest = next(n for n in count(2) if radix**n >= 1_000_000)
    if cipher == "ff1":
        # At 512, the length of a half wraps in its byte of P.
        return [*range(shortest, 257), 511, 512, 513], [shortest - 1]
    longest = 2 * next(n for n in count() if radix ** (n + 1) > 2**96)
    return list(range(shortest, longest + 1)), [shortest - 1, longest + 1]


def sweep(snug: Snug, cipher: str, radix: int) -> Sweep:
    rng = random.Random(f"{cipher} {radix}")
    key = rng.randbytes(rng.choice([16, 24, 32]))
    setting = Setting(cipher, key, rng.randbytes(TWEAK_BYTES.get(cipher, rng.randrange(33))), radix)
    plain, invalid = (
        [tuple(rng.choices(range(radix), k=n)) for n in group] for group in lengths(cipher, radix)
    )
    sealed = snug.convert("encrypt", setting, plain)
    if len(sealed) != len(plain) or any(snug.convert("encrypt", setting, [v]) for v in invalid):
        sys.exit(f"snug has the wrong limits for {cipher} at radix {radix}")
    return Sweep(setting, plain, sealed, invalid)


def exchange(snug: Snug, peer: Peer, sweeps: list[Sweep]) -> Iterator[str]:
    """A line for each kind of disagreement at each radix, and one that counts the agreements."""
    to_seal = [(s.setting, value) for s in sweeps for value in s.plain + s.invalid]
    theirs = dict(zip(to_seal, peer.convert("encrypt", to_seal), strict=True))
    to_open = [(s.setting, value) for s in sweeps for value in s.sealed]
    they_read = dict(zip(to_open, peer.convert("decrypt", to_open), strict=True))

    agreed = 0
    for s in sweeps:
        received = [sealed for value in s.plain if (sealed := theirs[s.setting, value])]
        we_read = set(snug.convert("decrypt", s.setting, received))
        found: defaultdict[str, list[int]] = defaultdict(list)
        for plain, sealed in zip(s.plain, s.sealed, strict=True):
            opened = they_read[s.setting, sealed]
            if opened == plain and plain in we_read:
                agreed += 1
            elif opened is None and theirs[s.setting, plain] is None:
                found["refuses"].append(len(plain))
            else:
                found["differs at"].append(len(plain))
        for value in s.invalid:
            if theirs[s.setting, value]:
                found["wrongly accepts"].append(len(value))
        for kind, where in found.items():
            yield f"{s.setting.cipher} radix {s.setting.radix}: {kind} {as_ranges(where)}"
    yield f"agrees both ways on {agreed} of {len(to_open)} values"


def as_ranges(numbers: list[int]) -> str:
    runs = groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    spans = ([number for _, number in run] for _, run in runs)
    return " ".join(f"{span[0]}-{span[-1]}" if span[1:] else str(span[0]) for span in spans)


def build_snug(directory: Path) -> Path:
    cargo = ["cargo", "install", "--quiet", "--debug", "--locked", "--path", "crates/cli"]
    subprocess.check_call([*cargo, "--root", str(directory)], cwd=ROOT)
    return directory / "bin" / "snug"


def main() -> int:
    recorded = (HERE / "expected.txt").read_text().splitlines()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peers", nargs="*", help="bc-VERSION or ff3-VERSION [those recorded]")
    parser.add_argument("--snug", type=Path, help="the binary to test [a new build]")
    arguments = parser.parse_args()
    names: list[str] = arguments.peers or list(dict.fromkeys(x.split()[0] for x in recorded))

    directory = ROOT / "target" / "interop"
    peers = {name: install(name, directory) for name in names}
    snug = Snug((arguments.snug or build_snug(directory)).resolve())
    ciphers = {cipher for peer in peers.values() for cipher in peer.ciphers}
    sweeps = {cipher: [sweep(snug, cipher, radix) for radix in RADIXES] for cipher in ciphers}

    found = []
    for name, peer in peers.items():
        own = [s for c in peer.ciphers for s in sweeps[c] if s.setting.radix <= peer.last_radix]
        for line in exchange(snug, peer, own):
            found.append(f"{name} {line}")
            print(found[-1], flush=True)
    expected = [line for name in peers for line in recorded if line.split()[0] == name]
    for line in difflib.unified_diff(expected, found, "expected.txt", "found", lineterm="", n=0):
        print(line, file=sys.stderr)
    return 0 if found == expected else 1


if __name__ == "__main__":
    sys.exit(main())
