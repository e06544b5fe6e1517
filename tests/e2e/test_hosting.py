"""Shutdown, passwords, resource limits, admin commands and storage failures."""

import json
import os
import resource
import signal
import socket
import sqlite3

import pytest

from programs import Machine, Server, collect_runs, make_basic_auth, wait_until


@pytest.mark.parametrize("stop_signal", [signal.SIGTERM, signal.SIGHUP])
def test_a_stop_signal_notifies_the_players_and_stores_their_runs(machine: Machine, stop_signal: signal.Signals) -> None:
    server = Server(machine, wrapper=["env", "--default-signal=HUP"])
    bots = machine.start_bots(server.address, "--count", 3, "--races", 2, input_seconds=600)
    server.wait_until_running()
    server.process.send_signal(stop_signal)
    assert server.process.wait(20) == 0
    output, stderr = bots.communicate(timeout=20)
    assert "has been stopped" in stderr
    stored = server.export_player_runs()
    assert [run["status"] for run in stored] == ["stopped"] * 3
    assert {run["run_id"] for run in stored} == {json.loads(line)["run_id"] for line in output.splitlines()}
    assert "All 8 runs verify" in server.run_admin_command("verify")


def test_sighup_is_ignored_under_nohup(machine: Machine) -> None:
    server = Server(machine, wrapper=["nohup"])
    server.process.send_signal(signal.SIGHUP)
    assert len(machine.run_race(server.address)) == 1


def test_a_drain_lets_races_finish_first(machine: Machine) -> None:
    server = Server(machine, "--drain", 100)
    bots = machine.start_bots(server.address)
    server.wait_for_race()
    server.process.terminate()
    wait_until(lambda: "letting races finish" in server.read_log(), "the drain")
    assert "about to stop" in machine.expect_error("stampede-cli", "bots", server.address, "--name", "Late")
    assert server.process.wait(60) == 0
    assert len(collect_runs(bots)) == 1 and server.export_player_runs()[0]["status"] == "crashed"


def test_a_password_protects_every_endpoint_is_remembered_and_is_never_logged(machine: Machine) -> None:
    server = Server(machine, "--password", "pässword", "--log-format", "json")
    assert "needs a password" in machine.expect_error("stampede-cli", "bots", server.address)
    assert "wrong" in machine.expect_error("stampede-cli", "top", server.address, "--password", "guess")
    [run] = machine.run_race(server.address, "--password", "pässword")
    machine.run("stampede-cli", "top", server.address)

    protected_paths = ["/", "/metrics", "/api/v1/leaderboard", f"/api/v1/runs/{run['run_id']}/replay"]
    valid_credentials = make_basic_auth("pässword", "anyone")
    for path in protected_paths:
        assert (server.request(path, valid_credentials)[0], server.request(path)[0]) == (200, 401)
    assert server.get("/healthz") == server.get("/healthz?t=1") == b"ok\n"
    assert all("ssword" not in json.loads(line)["message"] for line in server.read_log().splitlines())


def test_another_sites_page_cannot_open_the_games_websocket(server: Server) -> None:
    def get_upgrade_status(extra_headers: str) -> bytes:
        with socket.create_connection(("127.0.0.1", server.port)) as connection:
            connection.sendall(
                b"GET /play HTTP/1.1\r\nHost: x\r\nConnection: upgrade\r\nUpgrade: websocket\r\n"
                b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n" + extra_headers.encode()
            )
            return connection.recv(12)[9:]

    assert get_upgrade_status("\r\n") == b"101"
    assert get_upgrade_status("Origin: http://x\r\n\r\n") == b"101"
    assert get_upgrade_status("Origin: https://example.org\r\n\r\n") == b"403"
    assert get_upgrade_status("Cookie: " + "x" * 9000 + "\r\n\r\n") == b"431"


def test_file_descriptor_exhaustion_does_not_affect_a_race(machine: Machine, server: Server) -> None:
    bots = machine.start_bots(server.address, "--count", 2)
    server.wait_for_race()
    resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE, (60, 60))
    idle_connections = [socket.create_connection(("127.0.0.1", server.port)) for _ in range(100)]
    assert [run["overruled"] for run in collect_runs(bots)] == [False, False]
    for connection in idle_connections:
        connection.close()
    assert server.get("/healthz") == b"ok\n"


def test_admin_commands_work_on_a_live_server_and_a_backup_keeps_its_identity(machine: Machine, server: Server) -> None:
    runs = machine.run_race(server.address, "--count", 3)
    server.run_admin_command("backup", backup := machine.directory / "backup.db")
    assert backup.stat().st_mode & 0o077 == 0

    server.run_admin_command("ban", "bot-1")
    assert "banned" in machine.expect_error("stampede-cli", "bots", server.address)
    server.run_admin_command("unban", "Bot-1")
    server.run_admin_command("erase", "Bot-2")
    server.run_admin_command("remove-run", next(run["run_id"] for run in runs if run["name"] == "Bot-3"))
    assert [run["name"] for run in server.export_player_runs()] == ["Bot-1"]
    assert "no player" in machine.expect_error("stampede-server", "ban", "Nobody", "--data", server.data_directory)

    server.stop()
    fingerprint = server.fingerprint
    server.data_directory = machine.directory / "empty"
    server.run_admin_command("restore", backup)
    server.start()
    assert server.fingerprint == fingerprint and len(server.export_player_runs()) == 3
    assert len(machine.run_race(server.address)) == 1


def test_runs_are_spooled_while_the_database_is_locked_and_stored_once(machine: Machine, server: Server) -> None:
    lock = sqlite3.connect(server.data_directory / "stampede.db", isolation_level=None)
    lock.execute("BEGIN IMMEDIATE")
    bots = machine.start_bots(server.address, "--count", 4)
    wait_until(lambda: any(lobby["racers"] == 4 for lobby in server.get_api("/lobbies")["lobbies"]), "logins")
    server.wait_for_race()
    wait_until(lambda: not server.get_api("/lobbies")["lobbies"][0]["racing"], "the race to end")
    wait_until(lambda: server.get_metrics()["spooled_batches"] > 0, "the spool")
    assert bots.poll() is None, "no run may be reported as saved while the database is locked"
    wait_until(lambda: server.get_metrics()["store_queue"] == 0, "everything to be spooled")
    server.run_admin_command("backup", backup := machine.directory / "copy" / "stampede.db")
    assert machine.run("stampede-server", "export", "--data", backup.parent).count('"kind":"bot"') == 4
    lock.close()
    runs = collect_runs(bots)
    assert not any(run["overruled"] for run in runs)
    assert sorted(run["run_id"] for run in runs) == sorted(run["run_id"] for run in server.export_player_runs())


def test_runs_are_queued_while_the_disk_is_unwritable_and_stored_once(machine: Machine, server: Server) -> None:
    bots = machine.start_bots(server.address, "--count", 4)
    server.wait_for_race()
    # With RLIMIT_FSIZE at 0, every write to a file fails.
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
    wait_until(lambda: server.get_metrics()["store_queue"] >= 9, "the runs to queue up")
    assert bots.poll() is None
    server.wait_for_storage_state("disk_unwritable")
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
    runs = collect_runs(bots)
    assert sorted(run["run_id"] for run in runs) == sorted(run["run_id"] for run in server.export_player_runs())


def test_a_run_reported_as_saved_survives_sigkill(machine: Machine, server: Server) -> None:
    bots = machine.start_bots(server.address, "--count", 16, "--races", 9)
    assert bots.stdout
    saved = json.loads(bots.stdout.readline())
    server.kill()
    server.start()
    assert [run["run_id"] for run in server.export_player_runs()].count(saved["run_id"]) == 1


def test_the_leaderboard_runs_alone_on_the_same_database(machine: Machine, server: Server) -> None:
    site = Server(machine, "leaderboard")
    bots = machine.start_bots(server.address)
    site.wait_for_race()
    [run] = collect_runs(bots)
    assert site.get_api(f"/runs/{run['run_id']}")["score"] == run["score"]
    assert f"--join {server.address}<".encode() in site.get("/")
    assert "only a leaderboard" in machine.expect_error("stampede-cli", "bots", site.address)
    site.stop()


def test_no_thread_has_a_lower_priority_than_other_programs(machine: Machine, server: Server) -> None:
    machine.run_race(server.address)
    thread_ids = map(int, os.listdir(f"/proc/{server.process.pid}/task"))
    assert {os.getpriority(os.PRIO_PROCESS, thread_id) for thread_id in thread_ids} == {os.getpriority(os.PRIO_PROCESS, 0)}
