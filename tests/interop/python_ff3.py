"""Answers the requests of check.py with Python's ff3. parties.py describes the lines."""

import sys

from ff3 import FF3Cipher  # type: ignore[import-untyped]


def answer(request: str) -> str:
    verb, _, key, tweak, radix, numerals = request.split()
    alphabet = "".join(map(chr, range(int(radix))))
    value = bytes.fromhex(numerals).decode("latin-1")
    try:
        # The tweak's length chooses between FF3 and FF3-1.
        cipher = FF3Cipher.withCustomAlphabet(key, tweak, alphabet)
        result: str = cipher.encrypt(value) if verb == "encrypt" else cipher.decrypt(value)
    except ValueError:
        return "refused"
    return result.encode("latin-1").hex()


if __name__ == "__main__":
    for line in sys.stdin:
        print(answer(line))
