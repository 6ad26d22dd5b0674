"""The two ends of an exchange: `snug`, and another library behind a small driver.

A driver reads lines of `VERB CIPHER KEY TWEAK RADIX NUMERALS`, and answers each with numerals or
`refused`. Bytes are in hex; a numeral takes one byte, or two (big-endian) above radix 256.
"""

import os
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

HERE = Path(__file__).resolve().parent

Verb = Literal["encrypt", "decrypt"]
Value = tuple[int, ...]


@dataclass(frozen=True)
class Setting:
    cipher: str
    key: bytes
    tweak: bytes
    radix: int


@dataclass(frozen=True)
class Snug:
    binary: Path

    def convert(self, verb: Verb, setting: Setting, values: Sequence[Value]) -> list[Value]:
        """The results, up to the first value that is refused."""
        # From here on, 32,768 code points are all fit for an alphabet.
        first = 0x4E00
        chars = "".join(chr(first + numeral) for numeral in range(setting.radix))
        as_bytes = setting.radix == 256
        lines = (
            bytes(value).hex() if as_bytes else "".join(chars[numeral] for numeral in value)
            for value in values
        )
        options = ["--cipher", setting.cipher, "--tweak", setting.tweak.hex()]
        run = subprocess.run(
            [self.binary, verb, *options, "--hex" if as_bytes else f"--chars={chars}"],
            input="\n".join(lines),
            env={"SNUG_KEY": setting.key.hex()},
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
        if run.returncode not in (0, 1):
            sys.exit(f"snug failed: {run.stderr}")
        return [
            tuple(bytes.fromhex(line)) if as_bytes else tuple(ord(c) - first for c in line)
            for line in run.stdout.splitlines()
        ]


@dataclass(frozen=True)
class Peer:
    ciphers: tuple[str, ...]
    command: tuple[str | Path, ...]
    environment: dict[str, str]
    last_radix: int = 65536

    def convert(self, verb: Verb, requests: Sequence[tuple[Setting, Value]]) -> list[Value | None]:
        """A result for each request, or None where it is refused."""
        lines = (
            f"{verb} {s.cipher} {s.key.hex()} {s.tweak.hex()} {s.radix} {pack(value, s.radix)}\n"
            for s, value in requests
        )
        answers = subprocess.check_output(
            self.command, input="".join(lines), env=os.environ | self.environment, text=True
        )
        return [
            None if answer == "refused" else unpack(answer, setting.radix)
            for (setting, _), answer in zip(requests, answers.splitlines(), strict=True)
        ]


def hex_width(radix: int) -> int:
    return 2 if radix <= 256 else 4


def pack(value: Value, radix: int) -> str:
    width = hex_width(radix)
    return "".join(f"{numeral:0{width}x}" for numeral in value)


def unpack(text: str, radix: int) -> Value:
    width = hex_width(radix)
    return tuple(int(text[at : at + width], 16) for at in range(0, len(text), width))


def install(name: str, directory: Path) -> Peer:
    """Fetches `bc-VERSION` or `ff3-VERSION` into `directory`, unless it is there."""
    library, _, version = name.partition("-")
    if library == "bc":
        jar = directory / f"bcprov-jdk18on-{version}.jar"
        if not jar.exists():
            artifact = f"-Dartifact=org.bouncycastle:bcprov-jdk18on:{version}"
            maven = ["mvn", "-B", "-q", "dependency:copy", artifact]
            subprocess.check_call([*maven, f"-DoutputDirectory={directory}"], stdout=sys.stderr)
        return Peer(("ff1", "ff3-1"), ("java", "-cp", jar, HERE / "BouncyCastle.java"), {})
    if library == "ff3":
        packages = directory / name
        if not packages.exists():
            pip = [sys.executable, "-m", "pip", "install", "-q", f"ff3=={version}"]
            subprocess.check_call([*pip, f"--target={packages}"], stdout=sys.stderr)
        driver = (sys.executable, HERE / "python_ff3.py")
        # One past its limit, to see that refused.
        return Peer(("ff3", "ff3-1"), driver, {"PYTHONPATH": str(packages)}, last_radix=257)
    sys.exit(f"{name} is neither bc-VERSION nor ff3-VERSION")
