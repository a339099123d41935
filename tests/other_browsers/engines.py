"""Starts Firefox or WebKit under Selenium."""

import os
import shutil
import subprocess
from contextlib import contextmanager

from selenium import webdriver

# Each program by its possible names, and where to get it.
NEEDS = {
    "firefox": {
        ("firefox-esr", "firefox"): "Firefox (Debian: firefox-esr)",
        ("geckodriver",): "geckodriver (conda-forge: geckodriver)",
    },
    "webkit": {
        ("WebKitWebDriver",): "WebKitWebDriver (Debian: webkit2gtk-driver)",
        ("Xvfb",): "Xvfb (Debian: xvfb)",
    },
}

FIREFOX_KEEPS_TO_ITSELF = {
    "app.normandy.enabled": False,
    "app.update.auto": False,
    "browser.region.update.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "toolkit.telemetry.enabled": False,
}


class NotInstalled(Exception):
    pass


def programs(engine):
    """The paths of what an engine needs. Selenium is always given them, so it downloads none."""
    found = {
        advice: next(filter(None, map(shutil.which, names)), None)
        for names, advice in NEEDS[engine].items()
    }
    if missing := [advice for advice, path in found.items() if not path]:
        raise NotInstalled(f"Install {' and '.join(missing)}, on the PATH.")
    return list(found.values())


@contextmanager
def firefox():
    binary, geckodriver = programs("firefox")
    options = webdriver.FirefoxOptions()
    options.binary_location = binary
    options.add_argument("--headless")
    for name, value in FIREFOX_KEEPS_TO_ITSELF.items():
        options.set_preference(name, value)
    with webdriver.Firefox(options, webdriver.FirefoxService(geckodriver)) as browser:
        yield browser


@contextmanager
def webkit():
    driver, xvfb = programs("webkit")
    options = webdriver.WebKitGTKOptions()
    options.add_argument("--automation")
    with _screen(xvfb) as display:
        variables = os.environ | {"DISPLAY": display, "GDK_BACKEND": "x11"}
        service = webdriver.WebKitGTKService(driver, env=variables)
        with webdriver.WebKitGTK(options, service) as browser:
            yield browser


@contextmanager
def _screen(xvfb):
    """WebKitGTK cannot run without one."""
    command = [xvfb, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1280x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


ENGINES = {"firefox": firefox, "webkit": webkit}
