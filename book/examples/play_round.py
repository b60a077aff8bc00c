"""Plays one round through the JSON pipe, always making the first legal move."""

import json
import subprocess
import sys
from typing import Any

program = sys.argv[1] if len(sys.argv) > 1 else "wildcraft"

with subprocess.Popen(
    [program, "run", "-", "--json", "--seed", "1"],
    stdin=subprocess.PIPE,
    stdout=subprocess.PIPE,
    encoding="utf-8",
) as game:

    def send(command: str) -> dict[str, Any]:
        """Sends one command, and returns the state after it."""
        assert game.stdin and game.stdout
        print(command, file=game.stdin, flush=True)
        reply = json.loads(game.stdout.readline())
        if not reply["ok"]:
            sys.exit(reply["error"]["message"])
        state: dict[str, Any] = reply["state"]
        return state

    state = send("deal")
    while state["phase"] == "playing":
        state = send(state["moves"][0])
    print(state["winner"], "wins the round:", state["scores"])
