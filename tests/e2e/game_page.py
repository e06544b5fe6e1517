"""Drives the browser game in Chromium, with real key and touch events."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from selenium import webdriver
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webelement import WebElement

from browser import open_browser
from programs import Value, retry_until, wait_until

PHONE_WIDTH, PHONE_HEIGHT = 390, 760
TOUCH_POINTS = {"left": {"x": 60, "y": 300, "id": 0}, "right": {"x": PHONE_WIDTH - 60, "y": 300, "id": 1}}


class GamePage:
    def __init__(self, browser: webdriver.Chrome) -> None:
        self.browser = browser

    def emulate_phone(self, pixel_ratio: float = 1) -> None:
        metrics = {"width": PHONE_WIDTH, "height": PHONE_HEIGHT, "deviceScaleFactor": pixel_ratio, "mobile": True}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        self.browser.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": True, "maxTouchPoints": 5})

    def run_before_load(self, script: str) -> None:
        self.browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": script})

    def pretend_to_have_gpu(self) -> None:
        """Makes the game use WebGL, which Chromium emulates if it was started with --enable-unsafe-swiftshader."""
        self.run_before_load("""WebGL2RenderingContext.prototype.getParameter = () => "GPU";
            const getContext = HTMLCanvasElement.prototype.getContext;
            HTMLCanvasElement.prototype.getContext = function (type, options) {
                return getContext.call(this, type, { ...options, failIfMajorPerformanceCaveat: false });
            };""")

    def evaluate(self, expression: str) -> Any:
        return self.browser.execute_script("return " + expression)

    def wait_until_true(self, expression: str, poll_interval: float = 0.05) -> None:
        wait_until(lambda: bool(self.evaluate(expression)), expression, 55, poll_interval)

    def read_text(self) -> str:
        """The page's visible text and its announcements, with whitespace collapsed."""
        return " ".join(self.evaluate("document.body?.innerText ?? ''").split())

    def wait_for_text(self, text: str) -> None:
        try:
            wait_until(lambda: text in self.read_text(), f"'{text}' on the page", 45, 0.05)
        except AssertionError as error:
            raise AssertionError(f"{error}: {self.read_text()}\n{self.browser.get_log('browser')}") from error

    def find_button(self, label: str) -> WebElement:
        selector = f"//button[starts-with(normalize-space(), '{label}')]"
        return wait_until(lambda: [b for b in self.browser.find_elements(By.XPATH, selector) if b.is_displayed()], label)[0]

    def click_button(self, label: str) -> None:
        self.find_button(label).click()

    def click_until(self, label: str, condition: Callable[[], Value | None]) -> Value:
        return retry_until(lambda: self.click_button(label), condition, f"the effect of '{label}'")

    def send_keys(self, *keys: str) -> None:
        ActionChains(self.browser).send_keys(*keys).perform()

    def hold_key(self, key: str, seconds: float) -> None:
        ActionChains(self.browser, duration=0).key_down(key).pause(seconds).key_up(key).perform()

    def set_touches(self, *halves: str) -> None:
        """Puts a finger on each of `halves` of a phone's screen, or with none lifts them all."""
        event = {"type": "touchStart" if halves else "touchEnd", "touchPoints": [TOUCH_POINTS[half] for half in halves]}
        self.browser.execute_cdp_cmd("Input.dispatchTouchEvent", event)

    def choose_file(self, path: object) -> None:
        self.browser.find_element(By.CSS_SELECTOR, "input[type=file]").send_keys(str(path))

    def list_errors(self) -> list[str]:
        return [entry["message"] for entry in self.browser.get_log("browser") if entry["level"] == "SEVERE"]


@contextmanager
def open_game_page(*flags: str, preferences: dict[str, object] | None = None) -> Iterator[GamePage]:
    with open_browser("--window-size=900,600", *flags, preferences=preferences) as browser:
        yield GamePage(browser)
