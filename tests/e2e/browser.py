"""Starts and configures headless Chromium."""

import os
import shutil

from selenium import webdriver
from selenium.webdriver.chrome.service import Service


def open_browser(
    *flags: str, enable_javascript: bool = True, preferences: dict[str, object] | None = None
) -> webdriver.Chrome:
    options = webdriver.ChromeOptions()
    for flag in flags:
        options.add_argument(flag)
    for flag in "headless disable-gpu no-first-run disable-background-networking disable-component-update".split():
        options.add_argument("--" + flag)
    options.add_argument("--no-proxy-server")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    javascript_preferences = {} if enable_javascript else {"profile.managed_default_content_settings.javascript": 2}
    options.add_experimental_option("prefs", javascript_preferences | (preferences or {}))
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    return webdriver.Chrome(service=Service(shutil.which("chromedriver") or "chromedriver"), options=options)


def emulate_device(browser: webdriver.Chrome, width: int, colour_scheme: str) -> None:
    metrics = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
    media_features = [{"name": "prefers-color-scheme", "value": colour_scheme}]
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": media_features})
