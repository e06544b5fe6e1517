"""Races in which a browser takes part."""

from selenium.webdriver.common.keys import Keys

from game_page import GamePage, open_game_page
from programs import Machine, Run, Server, collect_runs, run_in_namespaces, wait_until
from terminal import Terminal
from window import Display, Window

LAN_ADDRESS = "192.168.77.1"
JUMP, DUCK = 1, 2


def start_lan_server(machine: Machine, *options: object) -> Server:
    """A browser treats this server's pages as insecure, as it does not those on loopback."""
    machine.run("ip", "address", "add", LAN_ADDRESS + "/24", "dev", "lo")
    server = Server(machine, "--bind", LAN_ADDRESS, *options)
    server.address = f"{LAN_ADDRESS}:{server.port}"
    return server


def list_key_states(server: Server, run: Run) -> list[int]:
    runners = server.get_api(f"/runs/{run['run_id']}/playback")["runners"]
    return list(next(runner["frames"][3::5] for runner in runners if runner["run_id"] == run["run_id"]))


@run_in_namespaces
def test_keys_touch_window_and_terminal_share_a_race_and_agree_with_the_stored_results(machine: Machine) -> None:
    server = start_lan_server(machine, "--lobby", "ALL:survival")
    link = f"http://{server.address}/play/all"
    display = Display(machine)
    with open_game_page() as desktop, open_game_page() as phone:
        phone.emulate_phone()
        desktop.browser.get(link + "?name=Keys")
        phone.browser.get(link)
        phone.wait_for_text("What is your name?")
        phone.send_keys("Touch", Keys.ENTER)
        window = display.open_window("--join", link, "--name", "Window")
        terminal = Terminal(machine, "--join", link, "--name", "Terminal")
        assert desktop.evaluate("isSecureContext") is False
        desktop.wait_for_text("0 of 4 ready")
        terminal.wait_for_text("0 of 4 ready")
        window.wait_for_text("0 of 4 ready")

        window.press_keys("Return")
        terminal.send_keys("\r")
        desktop.send_keys(Keys.ENTER)
        phone.wait_for_text("3 of 4 ready")
        phone.click_button("Ready")
        server.wait_for_race()
        server.wait_for_updates(3)
        phone.set_touches("right")
        phone.set_touches("right", "left")
        desktop.hold_key(Keys.SPACE, 0.2)
        phone.set_touches()
        terminal.send_keys(" ")
        window.press_keys("space")

        terminal.wait_for_text("Race again")
        wait_until(lambda: server.get_metrics()["runs_stored_total"] == 4, "the stored runs")
        runs = {run["name"]: run for run in server.export_player_runs()}
        assert len({run["race_id"] for run in runs.values()}) == 1
        assert JUMP in list_key_states(server, runs["Keys"])
        assert JUMP | DUCK in list_key_states(server, runs["Touch"])
        clients: dict[str, GamePage | Window | Terminal]
        clients = {"Keys": desktop, "Touch": phone, "Window": window, "Terminal": terminal}
        for name, client in clients.items():
            place = ["1st", "2nd", "3rd", "4th"][runs[name]["place"] - 1]
            client.wait_for_text(f"{place} of 4 · {runs[name]['score']}")
        assert phone.evaluate("[scrollY, visualViewport.scale, String(getSelection())]") == [0, 1, ""]
        assert desktop.list_errors() == phone.list_errors() == []


@run_in_namespaces
def test_firefox_plays_a_race(machine: Machine) -> None:
    server = start_lan_server(machine)
    display = Display(machine, "900x600")
    (profile := machine.directory / "firefox").mkdir()
    preferences = {"browser.aboutwelcome.enabled": "false", "datareporting.policy.dataSubmissionEnabled": "false",
                   "browser.preonboarding.enabled": "false", "termsofuse.bypassNotification": "true"}
    (profile / "user.js").write_text("".join(f'user_pref("{name}", {value});\n' for name, value in preferences.items()))
    machine.environment["HOME"] = str(machine.directory)
    link = f"http://{server.address}/play?name=Fox&mode=survival"
    with (machine.directory / "firefox.log").open("w") as log:
        machine.start(["firefox-esr", "--no-remote", "--profile", profile, link], log)
    wait_until(lambda: server.get_metrics()["racers"] > 0, "Firefox to join", 90)
    server.wait_until_running()
    display.run_xdotool("mousemove", 300, 300, "click", 1, "key", "--delay", 100, "Down", "space")

    run = wait_until(server.export_player_runs, "the stored run", 60)[0]
    assert run["name"] == "Fox" and {JUMP, DUCK} <= set(list_key_states(server, run))


@run_in_namespaces
def test_a_run_keeps_its_keys_while_tcp_stalls_the_control_channel(machine: Machine) -> None:
    machine.filter_packets("meta l4proto udp drop")
    server = Server(machine)
    bots = machine.start_bots(server.address, input_seconds=8)
    server.wait_until_running()
    [control_channel] = server.list_connections(bots.pid)[:1]
    port = control_channel.rpartition(":")[2]
    machine.filter_packets(f"tcp sport {port} drop", f"tcp dport {port} drop")

    [run] = collect_runs(bots)
    assert (run["transport"], run["overruled"]) == ("websocket", False)
    assert run["ticks"] > 8 * 60
