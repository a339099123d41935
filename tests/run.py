"""Runs every check, in an environment of its own: ruff, mypy, import-linter and all tests.

With arguments, it runs only pytest and passes them on: `python3 tests/run.py tests/site -k port`.
Firefox and WebKit run only when asked for: `python3 tests/run.py tests/other_browsers`.
"""

import contextlib
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "py"))

import chromium
import network
from cardtable._site import CHECKOUT, SiteError, fingerprint, tools
from cardtable._site.build import build

LINT_IMPORTS = "from importlinter.cli import lint_imports_command; lint_imports_command()"
CHECKS = {
    "ruff check": ["-m", "ruff", "check"],
    "ruff format": ["-m", "ruff", "format", "--check"],
    "mypy": ["-m", "mypy"],
    "import-linter": ["-c", LINT_IMPORTS],
}
# One more than two cores, since a browser's test often waits.
ALL_TESTS = ["--numprocesses=3", "--dist=worksteal", "--durations=5"]
VARIABLES = os.environ | {"PYTHONPATH": str(CHECKOUT / "py")}


def environment(group: str = "check", folder_name: str = "test-tools") -> Path:
    """The Python that has a group of pinned tools, and a browser for it to drive."""
    python = python_with_tools(group, folder_name)
    if not chromium.find():
        _install_chromium(python)
    # Without these, the tests of phones say so, and are skipped unless CI is set.
    if missing := network.missing_packages():
        _apt_install("Installing the tools for a test network", *missing)
    return python


def python_with_tools(group: str = "check", folder_name: str = "test-tools") -> Path:
    pins = tools.pinned(group)

    def make(folder: Path) -> None:
        tools.make_venv(folder)
        tools.pip("Fetching the test tools", "install", *pins, python=tools.venv_python(folder))

    key = fingerprint(*map(str.encode, [sys.executable, sys.version, *pins]))
    return tools.venv_python(tools.cached(folder_name, key, make))


def _install_chromium(python: Path) -> None:
    if _apt_install("Installing Chromium", "chromium-headless-shell"):
        return
    advice = "Install Chrome or Chromium, or set CARDTABLE_CHROME to its path"
    tools.run("Fetching Chromium", python, "-m", "playwright", "install", "chromium", advice=advice)


def _apt_install(description: str, *packages: str) -> bool:
    apt = shutil.which("apt-get")
    if sys.platform == "linux" and apt and os.geteuid() == 0:
        with contextlib.suppress(SiteError):
            tools.run("Updating the list of system packages", apt, "update")
            tools.run(description, apt, "install", "--yes", *packages)
            return True
    return False


def _failed_checks(python: Path) -> list[str]:
    failed = []
    for name, args in CHECKS.items():
        done = subprocess.run(
            [python, *args], cwd=CHECKOUT, env=VARIABLES, capture_output=True, check=False
        )
        print(f"\n== {name}: {'failed' if done.returncode else 'passed'}", flush=True)
        if done.returncode:
            print((done.stdout + done.stderr).decode(errors="replace"), flush=True)
            failed.append(name)
    return failed


def _passes_tests(python: Path, args: list[str]) -> bool:
    build()  # Once here, so that the tests' workers find it cached.
    return not subprocess.call([python, "-m", "pytest", *args], cwd=CHECKOUT, env=VARIABLES)


def main(pytest_args: list[str]) -> str | None:
    """Returns what failed, if anything did."""
    try:
        if any("other_browsers" in Path(arg).parts for arg in pytest_args):
            python = python_with_tools("other-browsers", "selenium-tools")
        else:
            python = environment()
        # The build and pytest's start leave a core idle, which the other checks use.
        with ThreadPoolExecutor() as beside:
            checks = None if pytest_args else beside.submit(_failed_checks, python)
            failed = [] if _passes_tests(python, pytest_args or ALL_TESTS) else ["pytest"]
            failed += checks.result() if checks else []
    except SiteError as error:
        return str(error)
    return f"Failed: {', '.join(failed)}" if failed else None


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
