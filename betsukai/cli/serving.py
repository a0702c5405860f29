"""What the commands share that serve a page to this machine: their options, and the serving."""

import sys
import threading
from argparse import ArgumentParser, Namespace
from contextlib import closing
from typing import TYPE_CHECKING

from betsukai.cli import options, status
from betsukai.cli.output import notice, say

if TYPE_CHECKING:
    from betsukai.web.editor.server import Site

_TIME_LIMIT = 30.0


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=0, help="(default: any that is free)")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    options.add_time_limit(parser, _TIME_LIMIT)


def serve(site: "Site", args: Namespace, greeting: str) -> int:
    """Until Ctrl-C. The address is the first line of standard output."""
    import webbrowser

    from betsukai.web.editor.server import Server

    with closing(site):
        server = Server(site, args.port)
        serving = threading.Thread(target=server.run, daemon=True)
        serving.start()
        say(server.address)
        sys.stdout.flush()
        notice(greeting)
        if not args.no_browser:  # in a thread, as some browsers don't return
            threading.Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
        while serving.is_alive():
            serving.join(0.2)
    return status.FAILED
