"""How soon the editor shows what a change forces, against a warm `check` through the API.

    python benchmarks/editor.py [GENRE ...]

A generated puzzle of the usual size is opened in Chromium. Each change takes a clue out, flips a
pixel or moves a cell to another region, and is then undone. *Shown* runs in the page, from the
key until the deductions are on the board. *Served* is the same request and its deductions, with
no browser. `check` is timed on the same changed puzzles.
"""

import json
import os
import random
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import asdict
from statistics import median

from playwright.sync_api import Page, sync_playwright
from timing import BETSUKAI, header, row
from websockets.sync.client import connect

import betsukai
from betsukai.genres import GENRES
from betsukai.web.editor.draft import Draft, place_of
from betsukai.web.editor.files import opened

CHANGES = 9
_HAND_SECONDS = 0.2
_SETTLED = "#editor[aria-busy=false] #verdict:not(.pending)"
_WATCH = """() => {
    const editor = document.getElementById("editor");
    const begin = ({ timeStamp }) => Object.assign(window, { began: timeStamp, took: undefined });
    addEventListener("keydown", begin, true);
    new MutationObserver(() => {
        if (editor.ariaBusy === "false") window.took ??= performance.now() - window.began;
    }).observe(editor, { attributeFilter: ["aria-busy"] });
}"""
_DRAFT = """() => {
    const { texts, at } = JSON.parse(sessionStorage.getItem(sessionStorage.key(0)));
    return texts[at];
}"""
_CENTRE = """([x, y]) => {
    const at = new DOMPoint(x + 0.5, y + 0.5).matrixTransform(world.getScreenCTM());
    return [at.x, at.y];
}"""


def changed(page: Page, draft: Draft, rng: random.Random) -> tuple[float, Draft]:
    """The seconds that one change took to show, and the draft that it made."""
    keys = [key for key in draft.clues or draft.answer if key.startswith(("cell", "cage"))]
    keys = [key for key in keys if not draft.groups.get("cage") or key.startswith("cage")]
    _, y, x = place_of(rng.choice(keys or [f"cell,{n},{n}" for n in range(draft.width)]))
    here = draft.clues.get(f"cell,{y},{x}", "")
    key = "0" if "\\" in here else "Backspace" if draft.clues else "Shift+ArrowRight"
    page.evaluate("document.getElementById('board').focus()")
    if draft.clues or draft.groups:
        page.mouse.click(*page.evaluate(_CENTRE, [x, y]))
    else:
        key = "Space"
        for arrow in rng.choices(["ArrowRight", "ArrowDown"], k=2):
            page.keyboard.press(arrow)
    page.wait_for_selector(_SETTLED)
    before = page.evaluate("sessionStorage.length") and page.evaluate(_DRAFT)
    # Playwright is kept still, as its own work would be timed too.
    time.sleep(_HAND_SECONDS)
    for each in key.split("+"):
        page.keyboard.down(each)
    time.sleep(_HAND_SECONDS)
    for each in key.split("+"):
        page.keyboard.up(each)
    page.wait_for_selector(_SETTLED)
    took, after = page.evaluate("[window.took, sessionStorage.length]")
    if took is None or not after or page.evaluate(_DRAFT) == before:
        raise betsukai.InputError("nothing changed")
    made = Draft.from_json(json.loads(page.evaluate(_DRAFT)))
    page.keyboard.press("Control+z")
    page.wait_for_selector(_SETTLED)
    return took / 1000, made


def served(address: str, draft: Draft) -> float:
    request = {"task": "change", "draft": asdict(draft), "ticket": time.time() * 1e3}
    with connect(f"{address.replace('http', 'ws', 1)}socket", proxy=None) as socket:
        began = time.perf_counter()
        socket.send(json.dumps(request))
        frames = map(json.loads, socket)
        next(frame for frame in frames if "forced" in frame)
        took = time.perf_counter() - began
        next(frame for frame in frames if "done" in frame)
    return took


def measured(page: Page, genre: str, folder: str) -> tuple[float, float, float]:
    made = betsukai.generate(genre, number=1, difficulty="medium", seed=1, proof="fastest")
    [path] = betsukai.export(made, format="jsonl", out=f"{folder}/{genre}.jsonl")
    command = [*BETSUKAI, "edit", "--no-browser", str(path)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    shown, drafts, rng = [], [], random.Random(1)
    with subprocess.Popen(command, env=os.environ | {"XDG_STATE_HOME": folder}, **pipes) as editor:
        try:
            page.goto(address := editor.stdout.readline().strip())
            page.wait_for_selector("#verdict.unique")
            page.evaluate(_WATCH)
            while len(shown) < CHANGES:
                with suppress(betsukai.InputError):
                    seconds, draft = changed(page, opened(str(path)).draft, rng)
                    draft.puzzle()  # which refuses a change that leaves no puzzle
                    drafts.append(draft)
                    shown.append(seconds)
            page.close()
            replies = [served(address, draft) for draft in drafts]
        finally:
            editor.send_signal(signal.SIGINT)
    checked = []
    for puzzle in [made[0].puzzle, *map(Draft.puzzle, drafts)]:
        began = time.perf_counter()
        betsukai.check(puzzle)
        checked.append(time.perf_counter() - began)
    return median(checked[1:]), median(replies), median(shown)


def main() -> None:
    header("genre", "warm `check`, ms", "served, ms", "ratio", "shown, ms", "ratio")
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for genre in sys.argv[1:] or GENRES:
            (page := browser.new_page()).set_default_timeout(300_000)
            checked, *ours = measured(page, genre, folder)
            cells = (
                text for each in ours for text in (f"{1e3 * each:.0f}", f"{each / checked:.1f}")
            )
            row(genre, f"{1e3 * checked:.0f}", *cells)


if __name__ == "__main__":
    main()
