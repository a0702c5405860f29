"""Runs a command, such as betsukai, check-unique or pytest, in this checkout's own .venv.

With none, as on a double click, it opens the workbench.

The first use makes that environment; so does the first after the dependencies change. This file
keeps to old Python, as its first job may be to find a newer one.
"""

import hashlib
import os
import platform
import shutil
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
MINORS = (11, 12, 13, 14)  # of Python 3: those for which OR-Tools and Numba have wheels
SYSTEMS = "Linux with glibc on x86-64 or 64-bit Arm, macOS on Apple silicon, or Windows on x86-64"
# Building one of these from source would take many minutes, and most likely fail.
COMPILED = "llvmlite,numba,numpy,ortools,pandas,pillow"
# These need only the product. Any other command is a developer's tool.
FOR_USERS = ("betsukai", "check-unique", "pip", "python")


def scripts_folder(system: str = os.name) -> Path:
    return VENV / ("Scripts" if system == "nt" else "bin")


def needs_tools(command: "list[str]") -> bool:
    return command[0] not in FOR_USERS or command[1:3] == ["-m", "pytest"]


def lacking_wheels(built_for: str, libc: str) -> "str | None":
    """Why nothing can be installed for a Python with this platform tag."""
    if built_for.startswith("macosx") and built_for.endswith("x86_64"):
        return "Numba has no wheels for Intel Macs, or for an Intel Python under Rosetta"
    if built_for.startswith("win") and built_for != "win-amd64":
        return "OR-Tools has wheels on Windows only for 64-bit x86 Python, which Arm can run too"
    if built_for.startswith("linux") and libc != "glibc":
        return "OR-Tools has no wheels for musl, as on Alpine"
    if built_for.startswith("linux") and not built_for.endswith(("x86_64", "aarch64")):
        return "OR-Tools has wheels on Linux only for x86-64 and 64-bit Arm"
    return None


def check_system() -> None:
    if "PYTHON" in os.environ:  # which may be built for another processor than this one
        return
    built_for = sysconfig.get_platform().replace("universal2", platform.machine())
    problem = lacking_wheels(built_for, platform.libc_ver()[0])
    if problem:
        fail(f"Betsukai can't be installed here: {problem}. It needs {SYSTEMS}.")


def is_suitable(python: "list[str]") -> bool:
    test = f"import sys; sys.exit(sys.version_info[:2] not in {[(3, minor) for minor in MINORS]})"
    try:
        return subprocess.call([*python, "-c", test], stderr=subprocess.DEVNULL) == 0
    except OSError:
        return False


def suitable_python() -> "list[str]":
    if "PYTHON" in os.environ:
        candidates = [[os.environ["PYTHON"]]]
    else:
        candidates = [[sys.executable], ["python3"], ["python"]]
        for minor in reversed(MINORS):
            candidates += [[f"python3.{minor}"], ["py", f"-3.{minor}"]]
    python = next(filter(is_suitable, candidates), None)
    if python is None:
        fail(f"Betsukai needs Python 3.{MINORS[0]} to 3.{MINORS[-1]}: install one, or set PYTHON.")
    return python


def install(with_tools: bool) -> None:
    sources = [(ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")]
    wanted = hashlib.sha256(os.fsencode(ROOT) + b"".join(sources)).hexdigest()
    stamp = VENV / ".installed"
    held = stamp.read_text().split() if stamp.exists() else []
    if wanted in held and ("tools" in held or not with_tools):
        return
    check_system()
    python = None if wanted in held else suitable_python()
    what = "Betsukai and its test tools" if with_tools else "Betsukai"
    print(f"Installing {what} into {VENV}. Only the first run waits for this.", file=sys.stderr)
    if python:
        quietly([*python, "-m", "venv", "--clear", str(VENV)])
    pip = [str(scripts_folder() / "python"), "-m", "pip", "install", "--disable-pip-version-check"]
    options = ["--only-binary", COMPILED, "--constraint", "constraints.txt"]
    quietly([*pip, *options, "--editable", ".[dev]" if with_tools else "."])
    stamp.write_text(wanted + " tools" * with_tools)


def quietly(command: "list[str]") -> None:
    ran = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if ran.returncode:
        fail(ran.stdout.decode(errors="replace"))


def fail(message: str) -> None:
    print(message, file=sys.stderr)
    if os.name == "nt" and not sys.argv[1:] and sys.stdin.isatty():
        input("Press Enter to close this window.")  # or it would go before it is read
    sys.exit(2)


def main(command: "list[str]") -> None:
    # A double click may start this in any folder.
    command = command or ["betsukai", "workbench", "--out", str(ROOT / "output" / "workbench")]
    install(needs_tools(command))
    os.environ["PATH"] = str(scripts_folder()) + os.pathsep + os.environ.get("PATH", "")
    program = shutil.which(command[0])
    if program is None:
        fail(f"{command[0]}: there is no such command")
    if os.name == "posix":
        os.execv(program, [program, *command[1:]])
    # Windows has no exec. Ctrl-C reaches the command too, so this only waits for it.
    signal.signal(signal.SIGINT, lambda number, frame: None)
    sys.exit(subprocess.call([program, *command[1:]]))


if __name__ == "__main__":
    main(sys.argv[1:])
