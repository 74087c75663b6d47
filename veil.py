"""Runs Veil from a fresh clone, and does its own set-up in .venv: python veil.py demo | run | test | ..."""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
EXTRAS = {"demo": "[demo]", "test": "[dev]"}


def install(extra: str) -> None:
    """Once for each extra, and again when the dependencies change."""
    stamp = VENV / f"veil{extra}-{hashlib.sha256((ROOT / 'pyproject.toml').read_bytes()).hexdigest()[:12]}"
    if stamp.exists():
        return
    print("Setting up in .venv. This happens once, and takes a minute or two.", flush=True)
    venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    if subprocess.call([PYTHON, "-m", "pip", "install", "--quiet", "--editable", f".{extra}"], cwd=ROOT):
        sys.exit("The set-up failed; pip's reason is above.")
    stamp.touch()


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this script is what meets an older Python
        sys.exit("Veil needs Python 3.11 or later.")
    install(EXTRAS.get(arguments[0], "") if arguments else "")
    command = [str(PYTHON), "-m", "bot", *arguments]
    if arguments[:1] == ["test"]:
        os.chdir(ROOT)
        # The tests start the bot many times, and it would compile all of its code each time.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        workers = (os.cpu_count() or 1) + 1  # one more, as some tests wait for a timeout
        command = [str(PYTHON), "-m", "pytest", "-n", str(workers), "--dist", "worksteal", *arguments[1:]]
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows has no exec. Ctrl-C reaches the bot too, which needs time to finish what is in flight.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
