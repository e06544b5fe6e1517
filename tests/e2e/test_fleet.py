"""A fleet of three servers that share one PostgreSQL database."""

import time

import pytest

from postgres import Postgres
from programs import LOOPBACK_SERVER_COMMAND, Machine, Server, collect_runs, wait_until
from terminal import Terminal

DATABASE_OUTAGE_SECONDS = 30


@pytest.fixture
def fleet(postgres: Postgres, machine: Machine) -> list[Server]:
    servers = [Server(machine, "--database", postgres.url, "--lobby", f"AT{name}:survival", name=name) for name in "ABC"]
    for server in servers:
        wait_until(lambda: len(server.get_api("/lobbies")["lobbies"]) == 3, "the servers to discover each other")
    return servers


def test_servers_share_players_boards_and_lobbies(machine: Machine, fleet: list[Server]) -> None:
    first, second, third = fleet
    assert len({server.fingerprint for server in fleet}) == 1
    assert len({server.get_api("/daily")["seed"] for server in fleet}) == 1

    [run] = machine.run_race(first.address + "/atc")
    assert (first.get_metrics()["runs_stored_total"], third.get_metrics()["runs_stored_total"]) == (0, 1)
    assert second.get_api(f"/runs/{run['run_id']}")["name"] == "Bot-1"

    machine.start_bots(first.address, "--name", "Early", "--races", 9)
    wait_until(lambda: len(second.get_api("/lobbies")["lobbies"]) == 4, "the quick lobby to be listed by the second server")
    machine.run_race(second.address, "--name", "Late")
    assert second.get_metrics()["runs_stored_total"] == 0, "the quick race must be redirected to the server that has players"


def test_a_killed_servers_players_are_offered_another(machine: Machine, fleet: list[Server]) -> None:
    first, second, _ = fleet
    unaffected_bots = machine.start_bots(second.address + "/atb")
    terminal = Terminal(machine, "--join", first.address)
    terminal.wait_for_text("[bot]")
    first.kill()
    terminal.wait_for_text("Go to 127.0.0.1:")
    terminal.retry_keys_until("\r", lambda: "Go to 127.0.0.1:" not in terminal.read_screen(), "the offer to be accepted")
    terminal.wait_for_text("[bot]")
    assert not collect_runs(unaffected_bots)[0]["overruled"]


def test_races_continue_without_postgres_and_every_run_is_stored_once(
    postgres: Postgres, machine: Machine, fleet: list[Server]
) -> None:
    first, second, third = fleet
    bots_before_outage = machine.start_bots(first.address + "/ata", "--count", 3, "--name", "Before")
    first.wait_for_race()
    postgres.stop()
    outage_end_time = time.monotonic() + DATABASE_OUTAGE_SECONDS

    second.stop()
    second.start()
    bots_during_outage = machine.start_bots(second.address + "/atb", "--count", 3, "--name", "During")
    wait_until(lambda: second.get_metrics()["updates_total"] > 500, "a race without the database")
    assert third.request("/api/v1/leaderboard")[0] == 503
    third.wait_for_storage_state("database_unavailable")
    assert third.request("/healthz")[0] == 200
    time.sleep(max(outage_end_time - time.monotonic(), 0))
    assert bots_before_outage.poll() is None and bots_during_outage.poll() is None

    # Spooled runs also survive a crash.
    first.kill()
    first.start()
    postgres.start()
    assert len(collect_runs(bots_during_outage)) == 3
    wait_until(lambda: len(third.export_player_runs()) >= 6, "the spooled runs")
    expected_names = [f"{prefix}-{number}" for prefix in ("Before", "During") for number in "123"]
    assert sorted(run["name"] for run in third.export_player_runs()) == expected_names


def test_an_unresponsive_postgres_does_not_block_shutdown(postgres: Postgres, machine: Machine) -> None:
    server = Server(machine, "--database", postgres.url)
    machine.start_bots(server.address, input_seconds=600)
    server.wait_until_running()
    with postgres.suspend_processes():
        server.stop()
    server.start()
    assert [run["status"] for run in wait_until(server.export_player_runs, "the spooled run")] == ["stopped"]


def test_a_database_whose_encoding_is_not_utf8_is_refused(postgres: Postgres, machine: Machine) -> None:
    machine.run("psql", postgres.url, "-c", "CREATE DATABASE narrow ENCODING 'LATIN1' TEMPLATE template0")
    assert "LATIN1" in machine.expect_error(*LOOPBACK_SERVER_COMMAND, "--database", postgres.server_url + "/narrow")


def test_restore_migrates_a_sqlite_server_to_postgres(postgres: Postgres, machine: Machine, server: Server) -> None:
    [run] = machine.run_race(server.address)
    server.stop()
    machine.run("stampede-server", "restore", server.data_directory, "--database", postgres.url)
    migrated = Server(machine, "--database", postgres.url, name="migrated")
    assert migrated.fingerprint == server.fingerprint
    assert migrated.get_api("/leaderboard?mode=survival&players=bots")["entries"][0]["run_id"] == run["run_id"]
