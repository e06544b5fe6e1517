"""A temporary PostgreSQL server. As a script, runs a command with STAMPEDE_TEST_POSTGRES set to its URL."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from programs import find_free_port


class Postgres:
    def __init__(self, directory: Path, durable: bool) -> None:
        self.directory = directory
        self.server_options = f"-p {(port := find_free_port())} -k {directory} -h 127.0.0.1" + ("" if durable else " -F")
        self.server_url = f"postgresql://stampede@127.0.0.1:{port}"
        self.url = self.server_url + "/postgres"
        # PostgreSQL refuses to run as root.
        self.user = "nobody" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(directory, self.user)
        self.run_tool("initdb", "--auth=trust", "--username=stampede", "--encoding=UTF8", "--locale=C", "--no-sync")

    def run_tool(self, name: str, *options: str) -> None:
        program = shutil.which(name) or max(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
        command = [str(program), "-D", str(self.directory / "data"), *options]
        subprocess.run(command, user=self.user, cwd=self.directory, check=True, stdout=subprocess.DEVNULL)

    def start(self) -> None:
        self.run_tool("pg_ctl", "start", "--wait", "-l", str(self.directory / "log"), "-o", self.server_options)

    @contextmanager
    def suspend_processes(self) -> Iterator[None]:
        """Stops every server process with SIGSTOP: connections stay open, but no query gets a response."""
        postmaster_id = (self.directory / "data" / "postmaster.pid").read_text().split()[0]
        process_ids = [postmaster_id, *Path(f"/proc/{postmaster_id}/task/{postmaster_id}/children").read_text().split()]
        subprocess.call(["kill", "-STOP", *process_ids])
        try:
            yield
        finally:
            subprocess.call(["kill", "-CONT", *process_ids])

    def stop(self) -> None:
        if (self.directory / "data" / "postmaster.pid").exists():
            self.run_tool("pg_ctl", "stop", "--wait", "--mode=immediate")


@contextmanager
def run_postgres(durable: bool = False) -> Iterator[Postgres]:
    with tempfile.TemporaryDirectory() as directory:
        postgres = Postgres(Path(directory), durable)
        try:
            postgres.start()
            yield postgres
        finally:
            postgres.stop()


if __name__ == "__main__":
    with run_postgres() as temporary_server:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {"STAMPEDE_TEST_POSTGRES": temporary_server.server_url}))
