"""The programs' command lines: error messages, certificate pinning, --local and the offline commands."""

from programs import LOOPBACK_SERVER_COMMAND, Machine, Server, find_free_port, wait_until


def test_invalid_input_is_reported_in_one_line_with_the_cause(machine: Machine, server: Server) -> None:
    assert "--help" in machine.expect_error("stampede-server", "--prot", 1)
    assert "--port" in machine.expect_error("stampede-server", "--bind", "127.0.0.1", "--port", server.port)
    assert "another server" in machine.expect_error(*LOOPBACK_SERVER_COMMAND, "--data", server.data_directory)
    assert "--data" in machine.expect_error(*LOOPBACK_SERVER_COMMAND, "--data", server.log_file / "inside")
    assert "server is running" in machine.expect_error("stampede-cli", "bots", f"127.0.0.1:{find_free_port()}")
    assert "1 to 65535" in machine.expect_error("stampede-cli", "bots", "127.0.0.1:99999")
    assert "no lobby NOPE" in machine.expect_error("stampede-cli", "bots", server.address + "/nope")
    assert "sprint or survival" in machine.expect_error("stampede", "--mode", "dash")
    assert "stampede-tty" in machine.expect_error("stampede")
    assert "not a terminal" in machine.expect_error("stampede-tty")
    machine.environment["DISPLAY"] = ":9999"
    assert "stampede-tty" in machine.expect_error("stampede")


def test_a_changed_certificate_is_explained_and_can_be_accepted(machine: Machine, server: Server) -> None:
    machine.run("stampede-cli", "top", server.address)
    server.stop()
    server.data_directory = machine.directory / "new"
    server.start()
    error = machine.expect_error("stampede-cli", "top", server.address)
    assert "different certificate" in error and server.fingerprint in error and "--trust" in error
    machine.run("stampede-cli", "top", server.address, "--trust", server.fingerprint.upper())
    machine.run("stampede-cli", "top", server.address)


def test_a_private_server_keeps_its_runs_and_stops_when_its_game_does(machine: Machine) -> None:
    output = machine.run("stampede-cli", "bots", "--local", "--mode", "survival", "--seconds", 5, "--skill", 100)
    assert "Leaderboard:  http://127.0.0.1:" in output
    assert "Bot-1" in machine.run("stampede-cli", "top", "--local", "--mode", "survival", "--players", "bots")
    wait_until(lambda: not (machine.home / "server" / "server.card").exists(), "the server to stop")


def test_jump_draws_an_arc(machine: Machine) -> None:
    assert "peak 126 px at tick 20; 42 ticks in the air" in machine.run("stampede-cli", "jump")
    assert "peak 62 px" in machine.run("stampede-cli", "jump", "classic", "--speed", 6, "--press", 4)
