"""The data folder, and the secrets generated into it."""

import os
import secrets
from pathlib import Path

import platformdirs


def is_root() -> bool:
    return hasattr(os, "geteuid") and os.geteuid() == 0


def home_dir() -> Path:
    if named := os.environ.get("PROPPIE_HOME"):
        return Path(named).expanduser().resolve()
    return Path("/var/lib/proppie") if is_root() else platformdirs.user_data_path("proppie")


def cache_dir() -> Path:
    """Downloaded programs and models, shared by all of one user's data folders."""
    if named := os.environ.get("PROPPIE_CACHE"):
        return Path(named).expanduser().resolve()
    return Path("/var/cache/proppie") if is_root() else platformdirs.user_cache_path("proppie")


def secret(name: str, home: Path | None = None) -> str:
    """Read a secret, generating it on first use. Processes that race all get the same one."""
    path = (home or home_dir()) / "secrets" / name
    if not path.exists():
        draft = _draft_of(path, secrets.token_urlsafe(48))
        try:
            path.hardlink_to(draft)
        except FileExistsError:
            pass
        finally:
            draft.unlink()
    return path.read_text().strip()


def secret_replace(name: str, value: str) -> None:
    path = home_dir() / "secrets" / name
    _draft_of(path, value).replace(path)


def _draft_of(path: Path, value: str) -> Path:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{secrets.token_hex(8)}")
    draft.touch(mode=0o600)
    draft.write_text(value)
    return draft
