"""Finding a Chromium for Playwright. Run as a module, it installs one if there is none."""

import os
import shutil
import subprocess
import sys

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
# It opens a page for half the CPU of the whole browser, but has no notifications.
SHELL = "chromium-headless-shell"


def system_chromium(*, whole: bool = False) -> str | None:
    """The browser named by $CHROMIUM, or one on the PATH. None leaves it to Playwright's own."""
    names = NAMES if whole else (SHELL, *NAMES)
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def install() -> None:
    if system_chromium(whole=True):
        return
    if shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        subprocess.run(["apt-get", "install", "-y", "-qq", "chromium"], check=False)
    if not system_chromium(whole=True):
        download = subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"])
        if download.returncode:
            sys.exit("No browser was found. Install Chromium, or set CHROMIUM to its path.")


if __name__ == "__main__":
    install()
