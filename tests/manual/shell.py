"""Runs a command line in a process of its own.

Most of a `give` command's time goes on imports, so a plain one is forked from a process that has made them.
"""

import multiprocessing
import os
import re
import shlex
import sys

from give_cli.main import main

FORKS = multiprocessing.get_context("forkserver")
SHARED = ("serve", "study", "report", "worker", "export", "simulate", "play", "account")
FORKS.set_forkserver_preload(
    [
        __name__,
        "pytest",
        "give_console.service",
        "give_analysis.report.build",
        *(f"give_cli.{name}" for name in SHARED),
    ]
)


def start(command, folder, env, log, *, fresh):
    """The process leads a group of its own. A `fresh` one shares no import."""
    log.touch()
    process = FORKS.Process(target=_run, args=(command, folder, env, log, fresh))
    process.start()
    return process


def _run(command, folder, env, log, fresh):
    os.setsid()
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(env)
    output = os.open(log, os.O_WRONLY)
    os.dup2(output, 1)
    os.dup2(output, 2)
    if fresh or not re.fullmatch(r"give [\w ./:-]+", command):
        os.execvp("sh", ["sh", "-c", command])
    sys.argv = shlex.split(command)
    main()
