"""The CPU seconds of the server and its children for each kind of request. Linux only.

Usage: measure_serving.py SOURCE TARGET [DECISIONS [MATCHES [OPTION OF SERVE]...]]
"""

import resource
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from typing import Any

import httpx

_COMMAND = (sys.executable, "-m", "mamba_py")
_TICKS = 100


def _cpu_seconds(process: int) -> float:
    folder = Path(f"/proc/{process}")
    ticks = (folder / "stat").read_text().rpartition(")")[2].split()[11:15]
    children = (folder / f"task/{process}/children").read_text().split()
    return sum(map(int, ticks)) / _TICKS + sum(_cpu_seconds(int(child)) for child in children)


def _measure(process: int, client: httpx.Client, pair: list[Path], counts: list[int]) -> None:
    spent = defaultdict(list)

    def ask(name: str, method: str, path: str, **request: Any) -> httpx.Response:
        before = _cpu_seconds(process)
        response = client.request(method, path, **request)
        # A decision that clashes with an earlier one is refused, and is not timed.
        if name == "decision" and response.status_code == httpx.codes.UNPROCESSABLE_ENTITY:
            return response
        response.raise_for_status()
        spent[name].append(_cpu_seconds(process) - before)
        return response

    decisions, matches = counts
    for turn in range(decisions):
        page = ask("list after a decision", "GET", "api/rows").json()
        topic = {key: page["rows"][0][key] for key in ("subject", "source", "target")}
        ask("next page", "GET", "api/rows", params={"at": page["total"]})
        ask("search", "GET", "api/rows", params={"search": "re"})
        ask("details", "GET", "api/detail", params=topic)
        ask("why", "GET", "api/why", params=topic)
        change = {**topic, "previous": None, "verdict": ("rejected", "accepted")[turn % 2]}
        ask("decision", "POST", "api/decision", json={"changes": [change], "is_confirmed": True})
    if decisions:
        ask("export", "GET", "api/export/sssom.tsv")
    files = {"source": pair[0].read_bytes(), "target": pair[1].read_bytes()}
    for turn in range(matches):
        answer = ask("later /match" if turn else "first /match", "POST", "match", files=files)
    if matches:
        ask(
            "/match with inputAlignment",
            "POST",
            "match",
            files=files | {"inputAlignment": answer.content},
        )
    for name, seconds in spent.items():
        print(f"{name}: {mean(seconds):.3f}")
    if matches:
        subprocess.run([*_COMMAND, "align", *pair], capture_output=True, check=True)
        print(f"align: {sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]):.3f}")


def main(source: str, target: str, decisions: str = "6", matches: str = "4", *options: str) -> None:
    pair = [Path(source).resolve(), Path(target).resolve()]
    with TemporaryDirectory() as folder:
        command = [*_COMMAND, "serve", *map(str, pair), "--port", "0", *options]
        with subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True) as server:
            try:
                url = next(x.split()[-1] for x in server.stderr or () if x.startswith("Review"))
                with httpx.Client(base_url=url, timeout=None, trust_env=False) as client:
                    _measure(server.pid, client, pair, [int(decisions), int(matches)])
            finally:
                server.terminate()


if __name__ == "__main__":
    main(*sys.argv[1:])
