"""The live view, in Chromium. STAMPEDE_SCREENSHOTS names a directory that receives a picture of each stage."""

import os
import time

from cups import CupHost
from game_page import GamePage, open_game_page
from programs import Machine, Server, collect_runs


def save_screenshot(page: GamePage, name: str, delay: float = 0) -> None:
    if directory := os.environ.get("STAMPEDE_SCREENSHOTS"):
        time.sleep(delay)
        page.browser.save_screenshot(f"{directory}/{name}.png")


def test_a_knockout_of_24_bots_is_shown_from_the_invitation_to_the_podium(machine: Machine) -> None:
    server = Server(machine)
    host = CupHost(server, "--format", "knockout", "--races", 3, "--seed", 1)
    host.send_commands("pause")
    with open_game_page() as page:
        screen = {"width": 1920, "height": 1080, "deviceScaleFactor": 1, "mobile": False}
        page.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
        page.browser.get(f"http://{server.address}/watch/{host.code}")
        page.wait_for_text("Knockout")
        # Each group lets go of the keys at its own time, which decides the order.
        groups = (("Champion", 1, 11), ("Finalist", 2, 7), ("Middle", 6, 4.5), ("Early", 15, 0))
        bots = [
            machine.start_bots(f"{server.address}/{host.code}", "--name", name, "--count", count, input_seconds=seconds)
            for name, count, seconds in groups
        ]
        host.wait_until_ready(24)
        page.wait_for_text("Early-15")
        save_screenshot(page, "entry")
        host.send_commands("start")
        page.wait_for_text("Knockout · round 1 of 3")
        save_screenshot(page, "race", delay=5)
        page.wait_for_text("next: round 2 of 3. 1st Champion-1")
        save_screenshot(page, "standings")
        host.send_commands("resume")
        page.wait_for_text("Knockout won by Champion-1. 1st Champion-1")
        save_screenshot(page, "podium")
        assert page.list_errors() == []

        assert host.process.wait(30) == 0
        run_count = sum(len(collect_runs(process)) for process in bots)
        cup = server.get_api(f"/cups/{host.cup_id}")
        field_sizes = [sum(row["results"][index] is not None for row in cup["standings"]) for index in range(3)]
        assert field_sizes[0] == 24 > field_sizes[1] > field_sizes[2] and sum(field_sizes) == run_count
        page.browser.get(f"http://{server.address}/cups/{host.cup_id}")
        page.wait_for_text("Knockout won by Champion-1")
        save_screenshot(page, "results")


def test_the_view_of_a_lobby_without_a_cup_returns_after_a_restart(machine: Machine) -> None:
    server = Server(machine, "--lobby", "OPEN:survival")
    assert b'href="/watch/OPEN"' in server.get("/lobbies")
    with open_game_page() as page:
        page.browser.get(f"http://{server.address}/watch/open")
        page.wait_for_text("Survival, standard")
        server.stop()
        page.wait_for_text("Trying again")
        server.start()
        collect_runs(machine.start_bots(f"{server.address}/OPEN", "--name", "Ada", input_seconds=0))
        page.wait_for_text("1st Ada-1")
