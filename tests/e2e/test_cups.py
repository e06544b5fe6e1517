"""Cups, hosted with stampede-cli."""

import csv
import io
import time
from typing import Any

from cups import CupHost
from programs import Machine, Server, collect_runs, wait_until
from terminal import Terminal


def get_table(standings: list[dict[str, Any]]) -> list[tuple[int, str, int]]:
    return [(row["rank"], row["name"], row["points"]) for row in standings]


def test_a_cup_is_directed_from_standard_input_and_survives_a_restart(machine: Machine) -> None:
    server = Server(machine)
    host = CupHost(server, "--races", 2)
    host.send_commands("start", "juggle", "pause")
    lobby = f"{server.address}/{host.code}"

    def run_race() -> None:
        bots = [machine.start_bots(lobby, "--name", name, "--races", 1, input_seconds=seconds)
                for name, seconds in (("Ada", 6), ("Bo", 0))]
        host.wait_until_ready(2)
        host.send_commands("start")
        for process in bots:
            collect_runs(process)

    run_race()
    server.stop()
    server.start()
    run_race()
    assert host.process.wait(30) == 0
    assert "A cup needs at least 2 racers, not 0." in host.read_errors()
    assert "'juggle' is not a command" in host.read_errors()

    cup = server.get_api(f"/cups/{host.cup_id}")
    assert cup["status"] == "finished"
    assert get_table(cup["standings"]) == [(1, "Ada-1", 4), (2, "Bo-1", 2)] == get_table(host.read_events()[-1]["standings"])
    rows = csv.DictReader(io.StringIO(server.get(f"/api/v1/cups/{host.cup_id}.csv").decode("utf-8-sig")))
    assert [server.get_api(f"/runs/{row['race_2_run_id']}")["name"] for row in rows] == ["Ada-1", "Bo-1"]
    assert server.get_api("/races")["series"][0]["name"] == "Ada-1"
    assert server.get_api(f"/players/{cup['standings'][1]['player_id']}")["cups"][0]["rank"] == 2


def test_the_organiser_returns_by_code_and_a_cancelled_cup_is_unfinished(machine: Machine) -> None:
    server = Server(machine)
    first_host = CupHost(server)
    first_host.process.kill()
    host = CupHost(server, code=first_host.code)
    host.send_commands("end")
    assert host.process.wait(30) == 1
    assert host.cup_id == first_host.cup_id
    assert server.get_api(f"/cups/{host.cup_id}")["status"] == "unfinished"


def test_impossible_cups_are_refused_with_their_cause(machine: Machine) -> None:
    command = ("stampede-cli", "cup", "127.0.0.1:1")
    assert "'swiss' is not a cup format" in machine.expect_error(*command, "--format", "swiss")
    assert "1 to 20 races, not 0" in machine.expect_error(*command, "--races", 0)
    assert "at least 2 racers, not 1" in machine.expect_error(*command, "--racers", 1)
    assert "64 seats" in machine.expect_error(*command, "--racers", 65)
    assert "add --lobby FRIDAY" in machine.expect_error("stampede-server", "--cup", "FRIDAY:fri:16:00")


def test_a_standing_lobby_opens_its_cup_on_schedule(machine: Machine) -> None:
    # A time zone in which it is 15:59:54.
    offset = int(time.time() - (16 * 3600 - 6)) % 86400
    machine.environment["TZ"] = f"TEST+{offset // 3600}:{offset // 60 % 60}:{offset % 60}"
    server = Server(machine, "--lobby", "FRIDAY", "--cup", "FRIDAY:daily:16:00:knockout")
    assert server.get_api("/cups")["scheduled"][0]["local_time"].endswith("16:00")
    assert b'role="timer"' in server.get("/")
    wait_until(lambda: 60 < int(server.get_api("/cups")["scheduled"][0]["seconds_left"]) < 86398, "the start to pass")
    host = CupHost(server, "--name", "Guest", code="FRIDAY")
    assert host.read_events()[0]["format"] == "knockout"


def test_a_player_in_a_terminal_takes_over_and_runs_the_cup(machine: Machine) -> None:
    enter, down = "\r", "\x1b[B"
    server = Server(machine)
    host = CupHost(server, "--races", 1)
    terminal = Terminal(machine, "--join", f"{server.address}/{host.code}", "--name", "Ada")
    machine.start_bots(f"{server.address}/{host.code}", "--name", "Bo")
    host.wait_until_ready(1)
    terminal.wait_for_text("Cup of 1 race")
    host.send_commands("handover ada")
    terminal.wait_for_text("Run the cup")
    terminal.send_keys(down + enter)
    terminal.wait_for_text("Lock the entry list")
    terminal.retry_keys_until(enter, lambda: "Lock the entry list" not in terminal.read_screen(), "the race to start")
    terminal.wait_for_text("Cup won by Bo-1")
    terminal.wait_for_text("2 pts")
