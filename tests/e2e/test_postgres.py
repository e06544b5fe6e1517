"""One server whose PostgreSQL is unavailable, stalls or refuses the login."""

import socket
import struct
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from postgres import Postgres
from programs import LOOPBACK_SERVER_COMMAND, Machine, Server, find_free_port, make_basic_auth, wait_until

# Longer than the server's idle_in_transaction_session_timeout of 15 s.
READER_STALL_SECONDS = 17


@contextmanager
def run_stalling_pooler() -> Iterator[tuple[str, list[socket.socket]]]:
    """Accepts any login and then never responds. Yields its URL and the list of its connections."""
    authentication_ok, ready_for_query = b"R" + struct.pack("!ii", 8, 0), b"Z" + struct.pack("!i", 5) + b"I"
    connections: list[socket.socket] = []

    def accept_logins() -> None:
        with suppress(OSError):
            while True:
                connection = stack.enter_context(listener.accept()[0])
                connection.recv(1000)
                connection.sendall(authentication_ok + ready_for_query)
                connections.append(connection)

    with ExitStack() as stack:
        listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        threading.Thread(target=accept_logins, daemon=True).start()
        yield f"postgresql://me@127.0.0.1:{listener.getsockname()[1]}/name?sslmode=disable&gssencmode=disable", connections


def test_a_database_that_stalls_after_the_login_hangs_nothing(postgres: Postgres, machine: Machine) -> None:
    server = Server(machine, "--database", postgres.url)
    server.stop()
    with run_stalling_pooler() as (url, connections):
        first_start = machine.start([*LOOPBACK_SERVER_COMMAND, "--database", url])
        wait_until(lambda: connections, "a login")
        first_start.terminate()
        assert first_start.wait(20) == 0
        assert "did not answer" in machine.expect_error(*LOOPBACK_SERVER_COMMAND, "--database", url)
        assert "did not answer" in machine.expect_error("stampede-server", "export", "--database", url)

        server.options = ("--database", url)
        server.start()
        assert server.request("/api/v1/leaderboard")[0] == 503
        server.stop()


def test_a_refused_login_is_reported_though_another_address_is_unreachable(postgres: Postgres, machine: Machine) -> None:
    url = postgres.url.replace("stampede@", f"nobody:hunter2@127.0.0.1:{find_free_port()},")
    error = machine.expect_error(*LOOPBACK_SERVER_COMMAND, "--database", url)
    assert '"nobody" does not exist' in error and "Connection refused" not in error and "hunter2" not in error


def test_bans_and_the_password_apply_to_a_server_that_starts_without_postgres(postgres: Postgres, machine: Machine) -> None:
    server = Server(machine, "--database", postgres.url, "--password", "right")
    machine.run_race(server.address, "--password", "right")
    cache_before = (server.data_directory / "fleet-access").read_text()
    server.run_admin_command("ban", "Bot-1")
    wait_until(lambda: (server.data_directory / "fleet-access").read_text() != cache_before, "the ban to be cached")
    server.stop()
    postgres.stop()

    server.options = ("--database", postgres.url)
    server.start()
    assert "banned" in machine.expect_error("stampede-cli", "bots", server.address)
    assert [server.request("/metrics", headers)[0] for headers in (None, make_basic_auth("right"))] == [401, 200]
    server.stop()
    (server.data_directory / "fleet-access").unlink()
    error = machine.expect_error(*LOOPBACK_SERVER_COMMAND, "--data", server.data_directory, *server.options)
    assert "bans are not known" in error


def test_export_is_complete_though_its_reader_pauses(postgres: Postgres, machine: Machine) -> None:
    machine.run("stampede-fill", postgres.url, 3000, 300, 4000)
    export = machine.start(["stampede-server", "export", "--database", postgres.url])
    time.sleep(READER_STALL_SECONDS)
    output, stderr = export.communicate(timeout=60)
    assert (export.returncode, output.count("\n")) == (0, 3000), stderr
