"""Finding a Chromium for Playwright. Run as a module, it installs one if there is none."""

import os
import shutil
import subprocess
import sys

# The headless shell opens a page for half the CPU of the whole browser.
NAMES = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
)


def system_chromium() -> str | None:
    """The browser named by $CHROMIUM, or one on the PATH. None leaves it to Playwright's own."""
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)


def install() -> None:
    if system_chromium():
        return
    if shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        subprocess.run(["apt-get", "install", "-y", "-qq", "chromium"], check=False)
    if not system_chromium():
        download = subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"])
        if download.returncode:
            sys.exit("No browser was found. Install Chromium, or set CHROMIUM to its path.")


if __name__ == "__main__":
    install()
