"""Access control: passwords, shared addresses and idle connections."""

import resource
import socket
from contextlib import ExitStack

from programs import Machine, Server, collect_runs, make_basic_auth, run_in_namespaces, wait_until
from terminal import Terminal


def test_wrong_passwords_from_a_shared_address_do_not_lock_out_authenticated_clients(machine: Machine) -> None:
    server = Server(machine, "--password", "right")
    machine.run("stampede-cli", "top", server.address, "--password", "right")
    cookie = server.request("/", make_basic_auth("right"))[1]["Set-Cookie"].split(";")[0]
    server.stop()
    server.start()
    monitor = make_basic_auth("right", "monitor")
    assert server.request("/metrics", monitor)[0] == 200

    for _ in range(20):
        assert "is wrong" in machine.expect_error("stampede-cli", "top", server.address, "--password", "guess")
    wait_until(lambda: server.request("/", make_basic_auth("guess"))[0] == 429, "the rate limit")
    assert server.request("/", make_basic_auth("right"))[0] == 429
    assert server.request("/")[0] == 401, "a request without credentials must get a challenge, not the rate limit"
    assert server.request("/", make_basic_auth("right") | {"Cookie": f"other=1; {cookie}"})[0] == 200
    assert server.request("/", {"Cookie": cookie})[0] == 401
    assert server.request("/metrics", monitor)[0] == 200
    assert len(machine.run_race(server.address)) == 1


def test_protected_data_stays_protected_until_the_host_opens_it(machine: Machine, server: Server) -> None:
    def restart_server(*options: object) -> None:
        server.stop()
        server.options = options
        server.start()

    site = Server(machine, "leaderboard", name="site", data_directory=server.data_directory)
    assert site.request("/")[0] == 200
    restart_server("--password", "right")
    wait_until(lambda: site.request("/")[0] == 401, "the running leaderboard to require the password")
    site.stop()
    site.start()
    restart_server()
    for endpoint in (site, server):
        credentials = (None, make_basic_auth("guess"), make_basic_auth("right"))
        assert [endpoint.request("/", headers)[0] for headers in credentials] == [401, 401, 200]
    assert b"right" not in (server.data_directory / "stampede.db").read_bytes()

    public_site = Server(machine, "leaderboard", "--access", "open", name="public", data_directory=server.data_directory)
    assert public_site.request("/")[0] == 200
    assert server.request("/")[0] == 401
    restart_server("--access", "open")
    restart_server()
    assert server.request("/")[0] == 200


def test_no_error_message_quotes_a_misplaced_secret(machine: Machine) -> None:
    url = "postgresql://me:hunter2@127.0.0.1/name"
    for arguments in (
        [url], ["verify", url], ["restore", url], ["--config", url], ["--data", url], [f"--databse={url}"],
        ["--pasword", "hunter2"], ["--password", "open", "hunter2"],
    ):
        assert "hunter2" not in machine.expect_error("stampede-server", *arguments)
    assert "--pasword is not an option" in machine.expect_error("stampede-server", "--pasword", "hunter2")
    assert "hunter2" not in machine.expect_error("stampede-cli", "top", "127.0.0.1", "--pasword", "hunter2")


def test_a_member_of_a_busy_lobby_keeps_its_connection(machine: Machine) -> None:
    # Short races give every member messages to read, and the spectating terminal has nothing to send.
    server = Server(machine, "--lobby", "BUSY:survival:brutal")
    member = Terminal(machine, "--join", server.address + "/busy")
    member.wait_for_text("not ready")
    connections = server.list_connections(member.process.pid)
    bots = machine.start_bots(server.address + "/busy", "--races", 6, input_seconds=0)
    wait_until(lambda: member.read_screen() and bots.poll() is not None, "the races", 120)
    assert len(connections) == 1 and server.list_connections(member.process.pid) == connections


@run_in_namespaces
def test_a_thousand_new_players_behind_one_address_all_race(machine: Machine) -> None:
    machine.run("ip", "address", "add", "192.0.2.1/32", "dev", "lo")
    server = Server(machine, "--bind", "192.0.2.1")
    assert len(collect_runs(machine.start_bots(f"192.0.2.1:{server.port}", "--count", 1000, input_seconds=20))) == 1000


@run_in_namespaces
def test_an_address_holds_a_bounded_number_of_connections_before_login(machine: Machine) -> None:
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    machine.run("ip", "address", "add", "192.0.2.1/32", "dev", "lo")
    server = Server(machine, "--bind", "192.0.2.1")
    with ExitStack() as stack:
        connections = [stack.enter_context(socket.create_connection(("192.0.2.1", server.port), 5)) for _ in range(2001)]
        assert connections[-1].recv(1) == b""
        connections[-2].sendall(b"GET /healthz HTTP/1.0\r\n\r\n")
        assert b" 200 " in connections[-2].recv(100)
