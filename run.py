"""Runs huntui from a clone with only Python installed. It keeps what it needs in `.venv`.

python run.py [ARGUMENTS]        the same as `huntui [ARGUMENTS]`
python run.py test [ARGUMENTS]   the tests
"""

import os
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
# On Linux, the hotkeys need a C compiler.
EXTRAS = ["video", "pad", *(["hotkeys"] if sys.platform in ("win32", "darwin") else [])]


def pip_install(*arguments: str) -> bool:
    pip = [str(PYTHON), "-m", "pip", "install", "-q", "--disable-pip-version-check", *arguments]
    return not subprocess.call(pip, stdin=subprocess.DEVNULL, stdout=sys.stderr)


def install_extras(project: bytes) -> None:
    """Each on its own and only from wheels, as the app runs without any of them."""
    import tomllib  # Only now, so that too old a Python gets pip's plain message.

    packages = tomllib.loads(project.decode())["project"]["optional-dependencies"]
    for extra in EXTRAS:
        if not pip_install("--only-binary", ":all:", *packages[extra]):
            print(f'huntui goes on without its extra "{extra}".', file=sys.stderr)


def install(extra: str) -> None:
    """Once, and again whenever the list of dependencies may have changed."""
    project, receipt = (ROOT / "pyproject.toml").read_bytes(), VENV / f"installed-{extra or 'app'}"
    if receipt.exists() and receipt.read_bytes() == project:
        return
    print(f"Installing into {VENV}. This happens once.", file=sys.stderr)
    if not PYTHON.exists():
        venv.create(VENV, with_pip=True)
    if not pip_install("-e", f"{ROOT}[{extra}]" if extra else str(ROOT)):
        sys.exit("The install failed: see pip's message above.")
    install_extras(project)
    receipt.write_bytes(project)


def test(arguments: list[str]) -> int:
    # Without saved bytecode, each process that a test starts compiles the package anew.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    # Many tests wait on a timer or on another process, so a spare worker keeps the cores busy.
    os.environ.setdefault("PYTEST_XDIST_AUTO_NUM_WORKERS", str((os.cpu_count() or 1) + 1))
    with tempfile.TemporaryDirectory(dir=folder_in_memory(), ignore_cleanup_errors=True) as scratch:
        options = ["-n", "auto", "--dist", "worksteal", "--basetemp", scratch]
        return subprocess.call([str(PYTHON), "-m", "pytest", *options, *arguments], cwd=ROOT)


def folder_in_memory() -> str | None:
    """A roomy one, if there is one. Some disks take minutes to delete the tests' small files."""
    is_roomy = os.access("/dev/shm", os.W_OK) and shutil.disk_usage("/dev/shm").free > 2**30
    return "/dev/shm" if is_roomy else None


def main(arguments: list[str]) -> int:
    if arguments[:1] == ["test"]:
        install("test")
        return test(arguments[1:])
    install("")
    command = [str(PYTHON), "-m", "huntui", *arguments]
    if sys.platform != "win32":
        os.execv(PYTHON, command)  # So that signals reach the app itself.
    return subprocess.call(command)


if __name__ == "__main__":
    raise SystemExit(main(sys.argv[1:]))
