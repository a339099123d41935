"""A home network in a namespace of its own, for whatever opens a WebRTC connection.

Both ends of its one cable lie inside, so no packet can leave. The site is served in there, and
browsers are started in there. Run as a script, this file is the process that holds it open.
"""

import os
import shlex
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import chromium
from cardtable._site.build import build
from hosting import Host

PROGRAMS = {"unshare": "util-linux", "nsenter": "util-linux", "ip": "iproute2", "nft": "nftables"}

# With loopback alone, or without a default route, a browser offers no address.
_WIRING = """
    link set lo up
    link add wifi type veth peer name router
    link set router up
    link set wifi up
    address add 192.168.77.2/24 dev wifi
    route add default via 192.168.77.1
"""
_PATH = os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin", "/sbin"])


class NoNetwork(Exception):
    """This machine cannot make one."""


def program(name):
    return shutil.which(name, path=_PATH)


class Network:
    def __init__(self, holder, url, folder):
        self.url = url
        self._folder = folder
        user = ["--user", "--preserve-credentials"] if os.geteuid() else []
        self._enter = [program("nsenter"), f"--target={holder}", "--net", *user]

    def inside(self, executable):
        """Make a script that runs this program in the network."""
        script = self._folder / Path(executable).name
        script.write_text(f'#!/bin/sh\nexec {shlex.join([*self._enter, executable])} "$@"\n')
        script.chmod(0o755)
        return script

    def launch_options(self, playwright, *flags):
        # Browsers hide their addresses behind local names, which must resolve.
        kept = [flag for flag in chromium.FLAGS if "resolver" not in flag]
        browser = chromium.find() or playwright.chromium.executable_path
        return {"executable_path": self.inside(browser), "args": [*kept, *flags]}

    @contextmanager
    def dropping(self, port=None):
        """Lose every UDP packet from or to this port, or else all of them."""
        matches = (
            [f"udp {end} {port}" for end in ("sport", "dport")] if port else ["meta l4proto udp"]
        )
        rules = "".join(f"{match} drop;" for match in matches)
        self._nft(
            f"table inet lossy {{ chain in {{ type filter hook input priority 0; {rules} }}; }}"
        )
        try:
            yield
        finally:
            self._nft("delete table inet lossy")

    def _nft(self, command):
        subprocess.run([*self._enter, program("nft"), command], check=True)


@contextmanager
def home_network(folder):
    """Raises NoNetwork. `folder` is for scripts."""
    if missing := {package for name, package in PROGRAMS.items() if not program(name)}:
        raise NoNetwork(f"WebRTC needs Linux with {', '.join(sorted(missing))}.")
    user = ["--map-root-user"] if os.geteuid() else []
    command = [program("unshare"), "--net", *user, sys.executable, __file__]
    variables = os.environ | {"PYTHONPATH": str(Path(__file__).parents[1] / "py")}
    trial = subprocess.run([*command[:-2], "true"], capture_output=True, text=True, check=False)
    if trial.returncode:
        raise NoNetwork(f"No network namespace can be made here: {trial.stderr.strip()}")
    build()  # out here, where it can download what it lacks
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=variables, **pipes) as holder:
        url = next((line.strip() for line in holder.stdout if line.startswith("http")), None)
        if url is None:
            raise NoNetwork("The network namespace could not be wired.")
        yield Network(holder.pid, url, folder)


def _hold():
    if Path("/proc/self/net/route").read_text("ascii").splitlines()[1:]:
        sys.exit("This is not a new network namespace.")
    subprocess.run([program("ip"), "-batch", "-"], input=_WIRING, text=True, check=True)
    with Host() as host:
        print(host.publish(build(), "games/cardtable/"), flush=True)
        sys.stdin.read()  # until whoever made the network has gone


if __name__ == "__main__":
    _hold()
