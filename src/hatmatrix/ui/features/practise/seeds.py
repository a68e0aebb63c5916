"""Seeds for problems that nobody has asked for by number."""

import secrets


def any_seed() -> int:
    return 1 + secrets.randbelow(9999)
