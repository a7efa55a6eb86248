"""Separate hosts on one machine. Each has a name, processes, a /dev/shm and a network address of
its own, so that MPI starts a daemon on each and every message crosses TCP. They share only the
files and a private switch, and they end with the process that made them."""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path

PATH = os.environ["PATH"] + ":/usr/sbin:/sbin"
# The launcher runs this in place of ssh.
REMOTE_SHELL = """#!/bin/sh
pid=$(cat "$(dirname "$0")/$1")
shift
exec nsenter --target "$pid" --net --uts --ipc --mount --pid sh -c "$*"
"""
SWITCH = """
ip link set lo up
ip link add name switch type bridge
ip address add 10.77.0.254/24 dev switch
ip link set switch up
"""
HOST = """
hostname host{i}
mount -t tmpfs none /dev/shm
ip link set lo up
"""
PORT = """
ip link add name port{i} type veth peer name eth0 netns {pid}
ip link set port{i} master switch up
nsenter --target {pid} --net sh -ec 'ip address add {address}/24 dev eth0; ip link set eth0 up'
"""
LIMIT = """
tc qdisc add dev port{i} root tbf rate {rate} burst 256k latency 20ms
nsenter --target {pid} --net tc qdisc add dev eth0 root tbf rate {rate} burst 256k latency 20ms
"""


class NotPermitted(Exception):
    pass


class Hosts(ExitStack):
    def __init__(self, count, rate=None):
        """`rate`, such as "1gbit", limits each host's link in both directions."""
        super().__init__()
        if not all(shutil.which(name, path=PATH) for name in ["unshare", "nsenter", "ip", "tc"]):
            raise NotPermitted("separate hosts need util-linux and iproute2")
        self.addresses = [f"10.77.0.{i + 1}" for i in range(count)]
        self.pids = []
        with ExitStack() as undo:
            undo.push(self)
            self.folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
            (self.folder / "shell").write_text(REMOTE_SHELL)
            (self.folder / "shell").chmod(0o700)
            switch = self.hold(["unshare", "--user", "--map-root-user", "--net"], SWITCH)
            self.enter = ["nsenter", "--target", str(switch), "--user", "--net"]
            self.enter += ["--preserve-credentials"]
            for i, address in enumerate(self.addresses):
                spaces = "--net --uts --ipc --mount --pid --fork --mount-proc".split()
                parent = self.hold([*self.enter, "unshare", *spaces], HOST.format(i=i))
                pid = int(Path(f"/proc/{parent}/task/{parent}/children").read_text())
                self.pids.append(pid)
                (self.folder / address).write_text(str(pid))
                script = PORT + (LIMIT if rate else "")
                self.hold(self.enter, script.format(i=i, pid=pid, address=address, rate=rate))
            undo.pop_all()

    def hold(self, prefix, script):
        """Runs a script, whose shell then keeps its namespaces until its input is closed."""
        process = subprocess.Popen(
            [*prefix, "sh", "-ec", script + "echo ready; exec cat"],
            env={**os.environ, "PATH": PATH},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self.enter_context(process)
        said = process.stdout.readline().strip()
        if said != "ready":
            raise NotPermitted(f"this system does not permit the namespaces of test hosts: {said}")
        return process.pid

    def open_mpi(self, count):
        """The launcher of one rank on each of the first hosts."""
        settings = {
            "plm_rsh_agent": self.folder / "shell",
            "plm_rsh_no_tree_spawn": 1,
            "if_base_do_not_resolve": 1,
            "oob_tcp_if_include": "10.77.0.0/24",
            "btl": "self,tcp",
        }
        flags = [word for key, value in settings.items() for word in ["--mca", key, str(value)]]
        hosts = ",".join(self.addresses[:count])
        return [*self.enter, "mpirun", "--host", hosts, "--bind-to", "none", *flags]

    def mpich(self, count, mpiexec):
        flags = ["-launcher", "rsh", "-launcher-exec", str(self.folder / "shell")]
        flags += ["-localhost", "10.77.0.254", "-hosts", ",".join(self.addresses[:count])]
        return [*self.enter, str(mpiexec), *flags, "-n", str(count)]

    def bytes_sent(self, host):
        lines = Path(f"/proc/{self.pids[host]}/net/dev").read_text().splitlines()
        return next(int(line.split()[9]) for line in lines if "eth0:" in line)

    def cut_power(self, host):
        """Its link goes first, so that no other host is told. The end of its first process ends
        all the others."""
        self.hold(self.enter, f"ip link set port{host} down\n")
        os.kill(self.pids[host], signal.SIGKILL)
