"""The API against its OpenAPI document, and the pages in a browser."""

import io
import json
from collections.abc import Iterator
from dataclasses import dataclass

import jsonschema
import pytest
from PIL import Image, ImageChops
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

from browser import emulate_device, open_browser
from cups import CupHost
from game_page import GamePage, open_game_page
from programs import Machine, Run, Server, collect_runs, wait_until


@dataclass
class PopulatedSite:
    """A server with finished races, and one of their runs."""

    server: Server
    run: Run
    cup_id: str

    def get_page_urls(self) -> list[str]:
        run = self.run
        paths = ["/", "/boards?mode=survival&players=bots&period=week", "/daily", "/lobbies", "/join/open"]
        paths += [f"/runs/{run['run_id']}", f"/races/{run['race_id']}", f"/players/{run['player_id']}"]
        paths += ["/cups", f"/cups/{self.cup_id}"]
        return [f"http://{self.server.address}{path}" for path in paths]


@pytest.fixture(scope="module")
def site(tmp_path_factory: pytest.TempPathFactory) -> Iterator[PopulatedSite]:
    machine = Machine(tmp_path_factory.mktemp("web"))
    try:
        server = Server(machine, "--lobby", "OPEN", "--lobby", "HIDDEN:sprint:brutal:private")
        host = CupHost(server, "--races", 1, "--racers", 2, "--seed", 1)
        cup_bots = machine.start_bots(f"{server.address}/{host.code}", "--count", 2)
        runs = machine.run_race(server.address, "--count", 3, "--races", 2, "--name", "<i>Юля 恐竜</i>WWWW")
        collect_runs(cup_bots)
        yield PopulatedSite(server, server.get_api(f"/runs/{runs[0]['run_id']}"), host.cup_id)
    finally:
        machine.close()


def test_every_response_matches_the_openapi_document(site: PopulatedSite) -> None:
    document = json.loads(site.server.get("/openapi.json"))
    ids = {"runs": site.run["run_id"], "races": site.run["race_id"], "players": site.run["player_id"]}
    ids["cups"] = site.cup_id

    def assert_response(target: str, expected_status: int, response: Run) -> None:
        actual_status, headers, body = site.server.request(target)
        assert actual_status == expected_status, target
        media_type = response["content"][headers["Content-Type"].split(";")[0]]
        if "schema" in media_type:
            jsonschema.validate(json.loads(body), media_type["schema"] | {"components": document["components"]})

    error = document["components"]["responses"]["Error"]
    for path, item in document["paths"].items():
        target = path.replace("{id}", str(ids.get(path.split("/")[3])))
        assert_response(target + "?mode=survival&players=bots&limit=2", 200, item["get"]["responses"]["200"])
        if "{id}" in path:
            assert_response(path.replace("{id}", "nothing"), 404, error)
    assert_response("/api/v1/leaderboard?mode=dash", 400, error)


def test_responses_can_be_cached_and_pages_have_a_strict_content_security_policy(site: PopulatedSite) -> None:
    for path in ("/", "/api/v1/leaderboard", "/assets/style.css"):
        _, headers, _ = site.server.request(path)
        assert site.server.request(path, {"If-None-Match": headers["ETag"]})[0] == 304
        assert "Cache-Control" in headers
        assert headers["Content-Security-Policy"].startswith("default-src 'none'")
        assert "'unsafe" not in headers["Content-Security-Policy"]


def test_a_private_lobbys_code_never_appears(site: PopulatedSite) -> None:
    for path in ("/lobbies", "/join", "/api/v1/lobbies"):
        assert b"OPEN" in site.server.get(path) and b"HIDDEN" not in site.server.get(path)


def test_pages_fit_a_phone_in_dark_mode_and_load_without_errors(site: PopulatedSite) -> None:
    with open_browser() as browser:
        emulate_device(browser, 360, "dark")
        for page in site.get_page_urls():
            browser.get(page)
            assert browser.execute_script("return document.documentElement.scrollWidth") <= 360, page
            assert "25, 28, 38" in browser.find_element(By.TAG_NAME, "body").value_of_css_property("background-color")
            assert not browser.find_elements(By.TAG_NAME, "i")
        assert browser.get_log("browser") == []


def test_boards_can_be_searched_by_keyboard_without_javascript(site: PopulatedSite) -> None:
    with open_browser(enable_javascript=False) as browser:
        browser.get(site.get_page_urls()[1])
        assert len(browser.find_elements(By.CSS_SELECTOR, "tbody tr")) == 3
        browser.find_element(By.NAME, "q").send_keys("2" + Keys.ENTER)
        wait_until(lambda: "q=2" in browser.current_url, "the search")
        [row] = browser.find_elements(By.CSS_SELECTOR, "tbody tr")
        assert "<i>Юля 恐竜</i>WWWW-2" in row.text


def test_a_run_plays_pauses_seeks_and_steps_also_after_a_click_on_a_control(site: PopulatedSite, page: GamePage) -> None:
    page.browser.get(f"http://{site.server.address}/runs/{site.run['run_id']}")

    def get_tick() -> int:
        return round(float(page.evaluate("document.querySelector('#viewer input').valueAsNumber")) * int(site.run["ticks"]))

    def capture_canvas() -> str:
        return str(page.evaluate("document.querySelector('canvas').toDataURL()"))

    wait_until(lambda: get_tick() > 5, "the replay to play")
    page.click_button("Pause")
    page.send_keys(Keys.LEFT, Keys.LEFT, "...", ",")
    wait_until(lambda: get_tick() == 2, "tick 2")
    initial_canvas = capture_canvas()
    page.browser.find_element(By.CSS_SELECTOR, "#viewer input").send_keys(Keys.RIGHT)
    wait_until(lambda: get_tick() == 302 and capture_canvas() != initial_canvas, "tick 302")
    page.click_button("Slower")
    page.send_keys(Keys.LEFT, Keys.SPACE)
    page.find_button("Pause")

    page.browser.find_element(By.LINK_TEXT, "Race this ghost").click()
    page.wait_for_text("What is your name?")
    page.send_keys("Ada", Keys.ENTER)
    page.wait_for_text("WWWW-")


def test_webgl_and_the_software_renderer_draw_the_same_picture(site: PopulatedSite) -> None:
    pictures = []
    for has_gpu in (False, True):
        with open_game_page("--enable-unsafe-swiftshader", "--force-prefers-reduced-motion") as page:
            if has_gpu:
                page.pretend_to_have_gpu()
            page.browser.get(f"http://{site.server.address}/runs/{site.run['run_id']}")
            page.click_button("Pause")
            page.send_keys(Keys.LEFT, Keys.LEFT)
            page.wait_until_true("document.querySelector('#viewer input').value === '0'")
            assert page.evaluate("document.querySelector('canvas').getContext('webgl2') !== null") == has_gpu
            screenshot = page.browser.find_element(By.ID, "stage").screenshot_as_png
            pictures.append(Image.open(io.BytesIO(screenshot)).convert("RGB"))
    # A pixel whose centre is on the border of two texels may take either.
    difference = ImageChops.difference(*pictures).convert("L").histogram()
    assert len(set(pictures[0].getdata())) > 20 and sum(difference[4:]) < 0.01 * sum(difference)


def test_a_failed_request_for_a_replay_is_explained(site: PopulatedSite, page: GamePage) -> None:
    page.browser.execute_cdp_cmd("Network.enable", {})
    for pattern, message in (("*/replays", "The replay could not be loaded"), ("*.wasm*", "The game could not be loaded")):
        page.browser.execute_cdp_cmd("Network.setBlockedURLs", {"urls": [pattern]})
        page.browser.get(f"http://{site.server.address}/runs/{site.run['run_id']}")
        page.wait_for_text(message)
