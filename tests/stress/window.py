"""Check that the window loses no work to a kill, a second window or a changing input.

Usage: xvfb-run python window.py PROGRAM [KILLS]

Linux only, with xdotool and xclip. Each edit is a pasted word, which goes into the list in view.
"""

import itertools
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

PROGRAM = Path(sys.argv[1]).resolve()
RANDOM = random.Random(1)
NUMBERS = itertools.count()


def xdotool(*arguments: str) -> str:
    return subprocess.check_output(["xdotool", *arguments], text=True, timeout=60)


def wait_until(is_so: Callable[[], object]) -> None:
    deadline = time.monotonic() + 60
    while not is_so():
        assert time.monotonic() < deadline, "nothing happened for a minute"
        time.sleep(0.02)


def pasted_in(project: Path) -> list[str]:
    return re.findall(r'word: "(pasted\d+)"', project.read_text()) if project.exists() else []


def inputs_of(project: Path) -> list[dict[str, str]]:
    """Fails unless the project opens."""
    command: list[str | Path] = [PROGRAM, "project", "inputs", "--json", project]
    out = subprocess.run(command, capture_output=True, check=False).stdout
    inputs: list[dict[str, str]] = json.loads(out)["inputs"]
    return inputs


class Window:
    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        self.process = process
        self.id = xdotool("search", "--sync", "--onlyvisible", "--pid", str(process.pid)).split()[0]
        time.sleep(1.5)

    def focus(self) -> None:
        xdotool("windowraise", self.id, "windowfocus", "--sync", self.id)
        time.sleep(0.3)

    def paste(self) -> str:
        word = f"pasted{next(NUMBERS)}"
        command, quiet = ["xclip", "-selection", "clipboard"], subprocess.DEVNULL
        subprocess.run(command, input=word.encode(), stdout=quiet, stderr=quiet, check=True)
        xdotool("key", "ctrl+v")
        return word

    def edit(self, folder: Path) -> str:
        """Returns once the word is in some project of the folder."""
        self.focus()
        word = self.paste()
        wait_until(lambda: any(word in pasted_in(path) for path in folder.glob("*.ron")))
        return word


@contextmanager
def opened(*files: Path) -> Iterator[Window]:
    with subprocess.Popen([PROGRAM, *files]) as process:
        try:
            yield Window(process)
            assert process.poll() is None, "the window has ended by itself"
        finally:
            process.kill()


def kills(project: Path, times: int) -> Counter[str]:
    """Each start comes back to the project by itself, with all that was saved before."""
    seen = Counter[str]()
    for attempt in range(times):
        kept, drafts = pasted_in(project), set(project.parent.glob(".slantscope-*"))
        with opened() as window:
            kept.append(window.edit(project.parent))
            last = window.paste()
            if attempt % 2:
                deadline = time.monotonic() + 2
                while time.monotonic() < deadline and drafts >= set(project.parent.glob(".slant*")):
                    pass
            else:
                time.sleep(0.4 * RANDOM.random())
        inputs_of(project)
        assert pasted_in(project) in (kept, [*kept, last])
        seen["with the last edit" if last in pasted_in(project) else "before the last edit"] += 1
        seen["in mid-write"] += len(set(project.parent.glob(".slantscope-*")) - drafts)
    assert list(project.parent.glob("*.ron")) == [project]
    return seen


def two_windows(project: Path) -> None:
    """Each window's edits end up together, in a file of their own."""
    before = pasted_in(project)
    with opened(project) as first, opened(project) as second:
        edits = {first: before.copy(), second: before.copy()}
        for window in [first, second, *RANDOM.choices([first, second], k=8)]:
            edits[window].append(window.edit(project.parent))
    projects = list(project.parent.glob("*.ron"))
    assert all(map(inputs_of, projects))
    assert sorted(map(pasted_in, projects)) == sorted(edits.values())


def changing(project: Path, vectors: Path) -> None:
    whole = vectors.read_bytes()
    changes: list[Callable[[], object]] = [
        lambda: vectors.write_bytes(whole.replace(b"0.1", b"0.2")),
        lambda: vectors.write_bytes(whole[: len(whole) // 2]),
        lambda: vectors.write_bytes(RANDOM.randbytes(len(whole))),
        lambda: vectors.write_bytes(b""),
        vectors.unlink,
    ]
    for change in changes:
        kept = pasted_in(project)
        with opened(project) as window:
            kept.append(window.edit(project.parent))
            change()
            kept += [window.edit(project.parent) for _ in range(2)]
        assert pasted_in(project) == kept
        assert [input["state"] for input in inputs_of(project)] in (["changed"], ["missing"])
        vectors.write_bytes(whole)


def main() -> None:
    times = int(sys.argv[2]) if len(sys.argv) > 2 else 40
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ.update(XDG_CACHE_HOME=name, XDG_CONFIG_HOME=name, XDG_DATA_HOME=name)
        project, vectors = folder / "slantscope/project.ron", folder / "words.vec"
        words = ["she", "her", "woman", "he", "his", "man", *(f"w{row}" for row in range(20_000))]
        numbers = [f"0.{number:04}" for number in range(10_000)]
        vectors.write_text(
            "".join(f"{w} {' '.join(RANDOM.choices(numbers, k=50))}\n" for w in words)
        )
        (folder / "targets.txt").write_text("\n".join(words[6:506]))
        with opened(vectors, folder / "targets.txt") as window:
            window.edit(project.parent)
        print("killed", dict(kills(project, times)), flush=True)
        changing(project, vectors)
        print("an input changed, cut, garbled, emptied and deleted: every edit is kept", flush=True)
        two_windows(project)
        print("two windows: every edit is kept")


if __name__ == "__main__":
    main()
