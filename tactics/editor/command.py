"""The function behind `tactics edit`."""

import os
import socket
import webbrowser
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from multiprocessing import current_process, parent_process
from pathlib import Path
from secrets import token_urlsafe
from threading import Thread
from typing import Any

import uvicorn

from tactics.editor.desk import Desk
from tactics.editor.files.folder import Folder
from tactics.editor.files.openings import is_copied, source_of
from tactics.editor.playing.manner import Manner
from tactics.editor.playing.odds import Odds
from tactics.editor.playing.table import Table
from tactics.editor.serving.gate import HOST, Gate
from tactics.editor.serving.routes import application
from tactics.formats.parsing.errors import Where
from tactics.formats.parsing.schema import whole
from tactics.formats.specs.rules import RulesSource
from tactics.formats.specs.script import AgentSource
from tactics.study.arguments import File, read_jobs, read_seed
from tactics.study.defaults import BATTLES, SEED
from tactics.study.statistics.metrics import MARKED_BATTLES


def edit(
    scenario: File | None = None,
    *,
    port: int = 0,
    browser: bool = True,
    battles: int | None = None,
    seed: int = SEED,
    jobs: int | None = None,
    rules: RulesSource | None = None,
    agents: Mapping[str, AgentSource] | None = None,
    settings: Mapping[str, Any] | None = None,
    ready: Callable[[str], object] = print,
) -> None:
    """Serve the editor on this machine until Ctrl-C. `ready` is called with its address.

    A map, a bundled scenario or nothing starts a new file in the working directory. The odds
    sharpen until `battles` (2000) are played. The rest is as for `run`, and changes no file.
    """
    # A new worker first imports the user's script, and must not start an editor of its own.
    if current_process().name != "MainProcess" and parent_process() is None:
        raise SystemExit(1)
    port = whole(0, 65_535)(port, Where("--port"))
    most = whole(1, MARKED_BATTLES)(BATTLES if battles is None else battles, Where("-n"))
    source = source_of(None if scenario is None else os.fspath(scenario))
    folder = Folder(Path() if source is None or is_copied(source) else source.parent)
    with ExitStack() as ending:
        listening = ending.enter_context(_listening(port))
        table = Table(Odds(read_jobs(jobs), read_seed(seed), most))
        ending.callback(table.close)
        desk = Desk(folder, Manner(rules, agents or {}, settings or {}), table)
        with desk.held():
            desk.open(source)
            if desk.reading.scenario and desk.reading.playable:
                desk.manner.ruled(desk.reading.scenario, folder)  # to refuse a bad option now
        ending.callback(lambda: desk.draft.keep())
        token, port = token_urlsafe(24), listening.getsockname()[1]
        config = uvicorn.Config(
            Gate(application(desk, token), token, port),
            ws="none",
            lifespan="off",
            log_config=None,
            log_level="error",
            proxy_headers=False,
            timeout_graceful_shutdown=1,
        )
        address = f"http://{HOST}:{port}/{token}/"
        ready(address)
        if browser:  # one that runs in the terminal would not return
            Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        uvicorn.Server(config).run([listening])


def _listening(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        Where(f"--port {port}").refuse(f"cannot be used: {cause}. Leave it out for any free one.")
