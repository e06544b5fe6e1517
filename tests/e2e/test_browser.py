"""The browser game's menus, storage and refusals."""

import gzip
import re
from pathlib import Path

from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

from game_page import GamePage, open_game_page
from programs import Machine, Server, make_basic_auth, wait_until
from terminal import Terminal

MARKUP_NAME = '<i>"Юля"</i>\\恐竜'


def decode_qr_code(machine: Machine, image: Path) -> str:
    return machine.run("zbarimg", "--quiet", "--raw", image).strip()


def test_a_lobby_leads_with_its_link_and_qr_code_and_text_stays_text(machine: Machine, page: GamePage) -> None:
    server = Server(machine, "--lobby", "TEAM", "--public-address", "192.168.1.5:7465")
    link = "http://192.168.1.5:7465/play/TEAM"
    assert "Play:         http://192.168.1.5:7465/play\n" in server.read_log() and "█▀" in server.read_log()
    screenshot = machine.directory / "page.png"
    page.browser.get(f"http://{server.address}/join/team")
    page.browser.find_element(By.CSS_SELECTOR, ".qr-code").screenshot(str(screenshot))
    assert decode_qr_code(machine, screenshot) == link

    page.browser.find_element(By.LINK_TEXT, "Race in this browser").click()
    page.wait_for_text("What is your name?")
    page.send_keys(MARKUP_NAME, Keys.ENTER)
    page.wait_for_text(link)
    page.browser.save_screenshot(str(screenshot))
    assert decode_qr_code(machine, screenshot) == link

    page.send_keys(Keys.DOWN, Keys.ENTER)
    page.wait_for_text("Say")
    page.send_keys("<img src=x> q m", Keys.ENTER)
    page.wait_for_text(f"{MARKUP_NAME}: <img src=x> q m")
    assert not page.browser.find_elements(By.CSS_SELECTOR, "i, img") and page.list_errors() == []


def test_a_reload_resumes_the_run_and_a_second_tab_takes_over_once(machine: Machine, server: Server, page: GamePage) -> None:
    page.browser.get(f"http://{server.address}/play?name=Ada")
    server.wait_until_running()
    page.browser.refresh()
    page.wait_for_text("Leave")
    assert page.browser.current_url.endswith("/play")
    assert server.get_metrics()["racers"] == 1 and server.export_player_runs() == []

    first_tab = page.browser.current_window_handle
    page.browser.switch_to.new_window("tab")
    page.browser.get(f"http://{server.address}/play?name=Ada")
    page.wait_for_text("Leave")
    second_tab = page.browser.current_window_handle
    page.browser.switch_to.window(first_tab)
    page.wait_for_text("connected from somewhere else")
    server.wait_for_updates(3)
    page.browser.switch_to.window(second_tab)
    assert "somewhere else" not in page.read_text() and server.export_player_runs() == []


def test_a_frozen_page_resumes_its_seat_after_the_connection_is_lost(machine: Machine, page: GamePage) -> None:
    server = Server(machine, "--lobby", "TEAM")
    page.browser.get(f"http://{server.address}/play/TEAM?name=Ada")
    page.wait_for_text("Ready")
    page.browser.execute_cdp_cmd("Page.setWebLifecycleState", {"state": "frozen"})
    server.kill()
    server.start()
    page.browser.execute_cdp_cmd("Page.setWebLifecycleState", {"state": "active"})
    wait_until(lambda: int(server.get_api("/lobbies")["lobbies"][0]["racers"]) == 1, "the seat")


def test_a_key_moves_between_a_browser_and_a_native_profile(machine: Machine, server: Server, page: GamePage) -> None:
    terminal = Terminal(machine, "--join", server.address, "--name", "Native")
    server.wait_for_race()
    terminal.process.terminate()
    native_key = machine.home / "profiles/default/key"
    (damaged_key := machine.directory / "damaged.key").write_text(native_key.read_text()[:40])

    page.browser.get(f"http://{server.address}/play")
    page.wait_for_text("What is your name?")
    page.send_keys(Keys.ESCAPE)
    page.click_button("Settings")
    page.click_button("Player key")
    page.wait_for_text("Import a key")
    page.choose_file(damaged_key)
    page.wait_for_text("damaged.key is not a player's key")
    page.choose_file(native_key)
    page.wait_for_text("Playing as")

    page.browser.refresh()
    page.click_button("Settings")
    page.click_button("Player key")
    page.click_button("Export the key")
    exported_key = machine.directory / "stampede-player.key"
    wait_until(lambda: exported_key.exists() and exported_key.read_text() == native_key.read_text(), "the download")


def test_the_password_is_asked_once_inside_the_game(machine: Machine, page: GamePage) -> None:
    server = Server(machine, "--password", "open sesame", "--lobby", "TEAM")
    page.browser.get(f"http://{server.address}/play/TEAM?name=Ada")
    page.wait_for_text("needs a password")
    page.send_keys("wrong", Keys.ENTER)
    page.wait_for_text("is wrong")
    assert page.evaluate("[document.activeElement.type, document.activeElement.value]") == ["password", ""]
    page.send_keys("open sesame", Keys.ENTER)
    page.wait_for_text("Ready")
    page.browser.refresh()
    page.wait_for_text("Ready")


def test_solo_play_works_with_storage_blocked_and_with_a_gamepad(server: Server) -> None:
    with open_game_page(preferences={"profile.default_content_setting_values.cookies": 2}) as page:
        page.browser.get(f"http://{server.address}/play")
        page.wait_for_text("your records will not stay yours")
        page.evaluate("""(window.pad = { buttons: [], axes: [0, 0], get timestamp() { return performance.now(); } },
            navigator.getGamepads = () => [null, pad], dispatchEvent(new Event('gamepadconnected')))""")
        page.evaluate("pad.buttons = [{}, { pressed: true }]")
        page.click_button("Play solo")
        page.wait_for_text("GAME OVER")
        assert page.list_errors() == []


def test_a_browser_without_webassembly_is_told_so(server: Server, page: GamePage) -> None:
    page.run_before_load("delete window.WebAssembly")
    page.browser.get(f"http://{server.address}/play")
    page.wait_for_text("This browser has no WebAssembly")


def test_a_stale_page_reloads_once(server: Server, page: GamePage) -> None:
    page.run_before_load("""sessionStorage.loadCount = Number(sessionStorage.loadCount ?? 0) + 1;
        document.onreadystatechange = () => { document.getElementById('game').dataset.version = 'old'; };""")
    page.browser.get(f"http://{server.address}/play?name=Ada")
    server.wait_until_running()
    assert page.evaluate("sessionStorage.loadCount") == "2"


def test_the_game_is_compressed_and_cached_by_its_version(server: Server) -> None:
    urls = re.findall(r'"(/assets/game\.\w+\?v=\w+)"', server.get("/play").decode())
    assert len(urls) == 3
    for url in urls:
        _, headers, body = server.request(url, {"Accept-Encoding": "br, gzip"})
        assert headers["Cache-Control"] == "max-age=31536000" and gzip.decompress(body) == server.get(url)
        assert server.request(url + "0")[1]["Cache-Control"] == "no-cache"


def test_an_invitation_to_a_closed_lobby_says_so_and_counts_as_a_wrong_code(machine: Machine) -> None:
    server = Server(machine, "--lobby", "OPEN", "--lobby", "SECRET:sprint:standard:private")
    assert server.request("/join/secret")[0] == server.request("/play/secret")[0] == 200
    for path in ("/join/NOSUCH", "/play/NOSUCH", "//join//NOSUCH/", "/%6aoin/NOSUCH"):
        status, _, body = server.request(path)
        assert status == 404 and b"Lobby NOSUCH is not open" in body
    wait_until(lambda: server.request("/join/NOSUCH")[0] == 429, "the limit on wrong codes", poll_interval=0)
    assert server.request("/play/SECRET")[0] == 429 and server.request("/play/OPEN")[0] == 200


def test_plain_http_to_a_public_host_redirects_the_game_and_every_password(machine: Machine, server: Server) -> None:
    def get_redirect(target: Server, path: str, host: str) -> str | None:
        return target.request(path, {"Host": host} | make_basic_auth("secret"))[1].get("Location")

    assert get_redirect(server, "/play/TEAM?name=A", "race.example:7465") == "https://race.example:7465/play/TEAM?name=A"
    assert get_redirect(server, "/boards", "race.example") is None
    protected = Server(machine, "--password", "secret", name="protected")
    assert get_redirect(protected, "/boards", "race.example") == "https://race.example/boards"
    assert get_redirect(protected, "/boards", "192.168.1.5") is get_redirect(protected, "/healthz", "race.example") is None
