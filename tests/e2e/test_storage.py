"""No run is lost to a copied, deleted or damaged file, or to a full disk."""

import json
import os
import resource
import shutil
import sqlite3
import subprocess
from contextlib import closing, suppress
from pathlib import Path

import pytest

from programs import (
    BIN_DIRECTORY,
    LOOPBACK_SERVER_COMMAND,
    ROOT,
    Machine,
    Server,
    collect_runs,
    run_in_namespaces,
    wait_until,
)
from terminal import Terminal

RELEASE_1_DIRECTORY = ROOT / "tests" / "data" / "release-1.0"

# How long the server is observed for a race that must not start.
OBSERVATION_SECONDS = 4


def count_runs_in_copy(machine: Machine, server: Server) -> int:
    """Counts the players' runs in a copy of the database file alone. A copy made during a checkpoint counts as 0."""
    copy = shutil.copy(server.data_directory / "stampede.db", machine.directory / "copy.db")
    with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(f"file:{copy}?immutable=1", uri=True)) as database:
        return int(database.execute("SELECT COUNT(*) FROM runs WHERE player IS NOT NULL").fetchone()[0])
    return 0


def mount_small_disk(machine: Machine) -> Path:
    (disk := machine.directory / "disk").mkdir()
    machine.run("mount", "--types", "tmpfs", "--options", "size=8m", "none", disk)
    return disk


def fill_disk(disk: Path) -> None:
    with suppress(OSError), (disk / "filler").open("ab", buffering=0) as filler:
        while filler.write(bytes(4096)):
            pass


def test_the_database_file_alone_holds_every_run_and_stays_small(machine: Machine, server: Server) -> None:
    assert len(machine.run_race(server.address, "--count", 200, "--races", 3)) == 600
    wait_until(lambda: count_runs_in_copy(machine, server) == 600, "a checkpoint")
    assert sum(file.stat().st_size for file in server.data_directory.rglob("*")) < 2_000_000


@run_in_namespaces
def test_a_full_disk_is_reported_starts_no_race_and_loses_no_run(machine: Machine) -> None:
    disk = mount_small_disk(machine)
    server = Server(machine, data_directory=disk / "data")
    bots = machine.start_bots(server.address, "--count", 40, "--races", 2, input_seconds=600)
    server.wait_until_running()
    fill_disk(disk)
    server.wait_for_storage_state("disk_full")
    assert "disk is full" in machine.expect_error("stampede-server", "health", "--data", server.data_directory)
    server.stop()
    assert "disk is full" in bots.communicate(timeout=20)[1]

    fill_disk(disk)
    server.start()
    assert server.request("/healthz")[0] == 503 and server.request("/")[0] == 200
    assert server.run_admin_command("export").count('"kind":"bot"') == 40
    terminal = Terminal(machine, "--join", server.address, "--mode", "survival")
    terminal.wait_for_text("disk is full")
    with pytest.raises(AssertionError):
        wait_until(lambda: server.get_metrics()["updates_total"], "a race that must not start", OBSERVATION_SECONDS)

    (disk / "filler").unlink()
    terminal.wait_for_text("Space jump")
    wait_until(lambda: count_runs_in_copy(machine, server) >= 40, "the runs to be stored")
    stored_names = sorted(run["name"] for run in server.export_player_runs() if run["kind"] == "bot")
    assert stored_names == sorted(f"Bot-{number}" for number in range(1, 41))
    assert "healthy" in server.run_admin_command("health")
    server.stop()
    machine.run("umount", disk)


def test_the_exit_status_reports_records_that_could_not_be_written_anywhere(machine: Machine, server: Server) -> None:
    machine.start_bots(server.address, input_seconds=600)
    server.wait_until_running()
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
    server.process.terminate()
    assert server.process.wait(20) == 1


def test_a_database_that_is_deleted_in_use_is_rescued_and_later_runs_are_spooled(machine: Machine, server: Server) -> None:
    [first_run] = machine.run_race(server.address)
    for file in server.data_directory.glob("stampede.db*"):
        file.unlink()
    server.wait_for_storage_state("database_lost")
    assert "deleted" in machine.expect_error("stampede-server", "health", "--data", server.data_directory)
    bots = machine.start_bots(server.address, "--name", "Later", input_seconds=600)
    server.wait_until_running()
    server.stop()
    assert collect_runs(bots, expected_status=1) == [], "no run is reported as saved"
    assert "has run on" in machine.expect_error(*LOOPBACK_SERVER_COMMAND, "--data", server.data_directory)

    [rescued_database] = (server.data_directory / "backups").iterdir()
    server.run_admin_command("restore", rescued_database)
    server.start()
    wait_until(lambda: count_runs_in_copy(machine, server) == 2, "the spooled run")
    assert server.export_player_runs()[0]["run_id"] == first_run["run_id"]


def test_an_emptied_database_is_refused_and_its_log_is_kept(machine: Machine, server: Server) -> None:
    server.run_admin_command("backup", backup := machine.directory / "backup.db")
    server.kill()
    (server.data_directory / "stampede.db").write_bytes(b"")
    (server.data_directory / "stampede.db-wal").write_bytes(b"the last runs")
    for command in ((), ("verify",), ("leaderboard",)):
        assert "is empty" in machine.expect_error(*LOOPBACK_SERVER_COMMAND, *command, "--data", server.data_directory)
    server.run_admin_command("restore", backup)
    assert [file.read_bytes() for file in server.data_directory.glob("*.orphaned")] == [b"the last runs"]


def test_a_mistyped_data_directory_is_not_created(machine: Machine) -> None:
    for command in (["leaderboard"], ["backup", str(machine.directory / "backup.db")]):
        assert "--data" in machine.expect_error(*LOOPBACK_SERVER_COMMAND, *command, "--data", machine.directory / "typo")
    assert not list(machine.directory.iterdir())


def test_every_admin_command_includes_the_spool_and_names_a_damaged_file(machine: Machine) -> None:
    data_directory = machine.directory / "data"
    shutil.copytree(RELEASE_1_DIRECTORY / "spool", data_directory / "spool")
    shutil.copy(RELEASE_1_DIRECTORY / "sqlite" / "stampede.db", data_directory)
    (data_directory / "spool" / "0.batch").write_bytes(b"\xff damaged")
    expected_ids = [json.loads(line)["run_id"] for line in (RELEASE_1_DIRECTORY / "spool" / "export.jsonl").open()]

    def run_with_warning(*command: object, expected_status: int = 0) -> str:
        process = machine.start(["stampede-server", *command])
        output, stderr = process.communicate(timeout=60)
        assert process.returncode == expected_status and "0.batch is damaged" in output + stderr, stderr
        return output + stderr if expected_status else output

    def get_run_ids(export: str) -> list[str]:
        return [json.loads(line)["run_id"] for line in export.splitlines()]

    assert get_run_ids(run_with_warning("export", "--data", data_directory)) == expected_ids
    assert f"{len(expected_ids)} runs verify" in run_with_warning("verify", "--data", data_directory, expected_status=1)
    run_with_warning("backup", machine.directory / "backup" / "stampede.db", "--data", data_directory)
    run_with_warning("restore", data_directory, "--data", machine.directory / "restored")
    for copy in ("backup", "restored"):
        assert get_run_ids(machine.run("stampede-server", "export", "--data", machine.directory / copy)) == expected_ids


@run_in_namespaces
def test_restore_reads_from_a_read_only_directory(machine: Machine) -> None:
    disk = mount_small_disk(machine)
    shutil.copytree(RELEASE_1_DIRECTORY / "sqlite", disk / "stopped")
    killed = Server(machine, name="killed")
    [run] = machine.run_race(killed.address)
    killed.kill()
    shutil.copytree(killed.data_directory, disk / "killed")
    machine.run("mount", "--options", "remount,ro", disk)
    output = machine.run("stampede-server", "restore", disk / "stopped", "--data", machine.directory / "a")
    assert "Restored 31 runs" in output
    machine.run("stampede-server", "restore", disk / "killed", "--data", machine.directory / "b")
    assert run["run_id"] in machine.run("stampede-server", "export", "--data", machine.directory / "b")
    machine.run("umount", disk)


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can change the owner of a file")
def test_admin_commands_as_root_create_files_owned_by_the_data_directorys_owner(machine: Machine) -> None:
    (data_directory := machine.directory / "data").mkdir()
    os.chown(data_directory, 7465, 7465)
    machine.run("stampede-server", "restore", RELEASE_1_DIRECTORY / "sqlite", "--data", data_directory)
    server_program = BIN_DIRECTORY / "stampede-server"
    subprocess.check_call([server_program, "backup", "backups/first.db", "--data", "."], cwd=data_directory)
    assert {file.stat().st_uid for file in data_directory.rglob("*")} == {7465}
    assert (data_directory / "backups" / "first.db").exists()
