import os
import sys
from getpass import getpass

from proppie.backup import BackupError

VARIABLE = "PROPPIE_BACKUP_PASSPHRASE"


def passphrase_get(*, is_needed: bool, is_new: bool = False) -> str:
    """Never an argument, which anyone on the machine could read."""
    if (given := os.environ.get(VARIABLE, "")) or not is_needed:
        return given
    if not sys.stdin.isatty():
        raise BackupError(f"A passphrase is needed. Set {VARIABLE}, or run this in a terminal.")
    if not (typed := getpass("Passphrase: ")):
        raise BackupError("The passphrase is empty.")
    if is_new and getpass("And again: ") != typed:
        raise BackupError("The two passphrases differ.")
    return typed
