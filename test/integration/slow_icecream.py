"""Icecream carries the plugin to another host, and the summaries back.

The two hosts are network namespaces, joined to each other and to nothing else. The client's
daemon takes no jobs, and the server cannot see the sources, since it compiles in a chroot.
"""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "support"))
from linking import CLANG, PLUGIN, Linking  # noqa: E402

ADDRESSES = {"client": "192.0.2.1", "server": "192.0.2.2"}
# In seconds.
PATIENCE = 110


@unittest.skipUnless(os.geteuid() == 0, "only root can make network namespaces")
class Icecream(Linking):
    def setUp(self):
        super().setUp()
        for program in "ip", "icecc", "iceccd", "icecc-scheduler":
            self.assertTrue(shutil.which(program), "install iproute2 and icecc")
        self.deadline = time.monotonic() + PATIENCE
        # The daemons give up root.
        self.farm = self.root.parent / "farm"
        self.farm.mkdir()
        self.farm.chmod(0o777)
        self.root.parent.chmod(0o755)

    def namespace(self, host):
        return f"odr-tidy-{host}-{os.getpid()}"

    def make_hosts(self):
        for host in ADDRESSES:
            self.call("ip", "netns", "add", self.namespace(host))
            self.addCleanup(self.remove_host, host)
        self.call("ip", "link", "add", "farm", "netns", self.namespace("client"), "type", "veth",
                  "peer", "name", "farm", "netns", self.namespace("server"))
        for host, address in ADDRESSES.items():
            for command in f"address add {address}/24 dev farm", "link set farm up", \
                    "link set lo up":
                self.call("ip", "-n", self.namespace(host), *command.split())

    def remove_host(self, host):
        # Whatever is in the namespace descends from a daemon that this test started.
        for process in self.call("ip", "netns", "pids", self.namespace(host)).stdout.split():
            try:
                os.kill(int(process), signal.SIGKILL)
            except ProcessLookupError:
                pass
        self.call("ip", "netns", "delete", self.namespace(host))

    def on(self, host, *command):
        return ["ip", "netns", "exec", self.namespace(host), "env", "-i",
                f"PATH={os.environ['PATH']}", f"ICECC_TEST_SOCKET={self.farm}/{host}.socket",
                *command]

    def start(self, host, log, *command):
        with (self.farm / log).open("w") as output:
            daemon = subprocess.Popen(self.on(host, *command, "-n", "odr-tidy", "-vvv"),
                                      stdout=output, stderr=output, cwd=self.farm)
        self.addCleanup(daemon.wait)
        self.addCleanup(daemon.kill)

    def wait_for(self, log, pattern):
        while not re.search(pattern, (self.farm / log).read_text()):
            self.assertLess(time.monotonic(), self.deadline, (self.farm / log).read_text())
            time.sleep(0.1)

    def start_farm(self):
        self.start("server", "scheduler.log", "icecc-scheduler", "-u", "nobody")
        self.wait_for("scheduler.log", "scheduler ready")
        # A busy host gets no jobs, and other tests keep this machine busy. So each daemon reads
        # CPU counters that stand still, in a mount namespace of its own.
        counters = self.farm / "stat"
        counters.write_text(Path("/proc/stat").read_text())
        idle = ["unshare", "--mount", "sh", "-c", 'mount --bind "$0" /proc/stat && exec "$@"',
                counters]
        for host, options in ("server", ["-m", "2"]), ("client", ["-m", "0", "--no-remote"]):
            self.start(host, f"{host}.log", *idle, "iceccd", "-N", host, "-u", "nobody",
                       "-b", self.farm / host, "-s", ADDRESSES["server"], *options)
        for host in ADDRESSES:
            self.wait_for("scheduler.log", f"login {host} ")

    def test_habr_crash_is_found_in_objects_from_the_other_host(self):
        self.make_hosts()
        self.start_farm()
        self.copy_habr(self.root)
        # The client's daemon packs the plugin, so it must be able to read it.
        plugin = shutil.copy(PLUGIN, self.farm)
        for source in "main.cpp", "Camera.cpp":
            left = max(1, int(self.deadline - time.monotonic()))
            log = self.call(*self.on(
                "client", "ICECC_REMOTE_CPP=1", "ICECC_DEBUG=debug", "ICECC_ENV_COMPRESSION=none",
                "ICECC_PREFERRED_HOST=server", "timeout", str(left), "icecc", CLANG,
                f"-fplugin={plugin}", *self.HABR_FLAGS, "-c",
                f"{self.HABR_FOLDER}/{source}")).stderr
            self.assertIn(f"Have to use host {ADDRESSES['server']}", log)
            self.assertNotRegex(log, "building_local|building myself|local build forced")
            self.wait_for("server.log", f"remote compile for file .*/{source}")
        self.wait_for("scheduler.log", r"(?s)(END \d+ status=0 [^\n]*server=server.*){2}")
        self.finds_habr_crash()


if __name__ == "__main__":
    unittest.main(verbosity=2)
