"""Prints the frame rate and memory of a page of figures in Chromium. Its argument is the built page."""

import sys
import time
from pathlib import Path

from browsers import Chromium
from site_server import Site

FIGURE = '<iframe src="broadphase.html#figure&method=quadtree&boxes=200" width="720" height="450"></iframe>'
SECONDS = 5

# The frames a second that each figure draws, leaving out those that rest.
FRAME_RATES = """(async seconds => {
    const counts = [...document.querySelectorAll('iframe')].map(({contentWindow: figure}) => {
        const count = {frames: 0};
        const request = figure.requestAnimationFrame.bind(figure);
        figure.requestAnimationFrame = callback => { count.frames++; return request(callback); };
        return count;
    });
    await new Promise(done => setTimeout(done, 1000 * seconds));
    return counts.map(count => Math.round(count.frames / seconds)).filter(rate => rate > 0);
})(arguments[0])"""


def megabytes_of(process: int) -> float:
    """What a Linux process and its descendants hold in RAM, apart from files. Shared pages count once."""
    folder = Path(f"/proc/{process}")
    own = sum(int(line.split()[1]) for line in (folder / "smaps_rollup").read_text().splitlines()
              if line.startswith("Pss_Anon:") or line.startswith("Pss_Shmem:"))
    children = [int(child) for task in folder.glob("task/*/children") for child in task.read_text().split()]
    return own / 1024 + sum(megabytes_of(child) for child in children)


def measure(site: Site, figures: int, width: int, height: int) -> None:
    tab = Chromium()
    try:
        tab.open(site.add("notes.html", FIGURE * figures), width, height, waits=False)
        for _ in range(figures):  # as a reader would, so that each has been drawn
            tab.evaluate("scrollBy(0, 450)")
            time.sleep(0.5)
        tab.evaluate("scrollTo(0, 0)")
        time.sleep(SECONDS)
        rates = tab.evaluate(FRAME_RATES, SECONDS)
        memory = megabytes_of(tab.driver.service.process.pid)
        print(f"{figures} figures at {width}x{height}: {memory:.0f} MB, frames a second {rates}")
    finally:
        tab.close()


def main() -> None:
    site = Site(Path(sys.argv[1]).parent)
    for figures, width, height in (0, 1280, 720), (1, 1280, 720), (10, 1280, 720), (10, 3700, 950):
        measure(site, figures, width, height)
    site.close()


if __name__ == "__main__":
    main()
