"""Git's own test scripts, run on translations of Git and compared with gcc's build.

A run takes a long time, so each script's result is kept in the cache, and a later run goes on from there. It runs
again only the scripts that differed. Remove the results folder to start afresh.
"""

import os
import re
import shutil
import tempfile
from pathlib import Path

from toolchain import CACHE, run

RESULTS = CACHE / "git-suite"

# A script that holds one of these, or reads a library that does, starts a daemon or a server or names a host.
NETWORK = re.compile(r"daemon|httpd|simple-ipc|credential.cache|ssh-agent|git://|ssh://|smtp|imap|p4d|cvsserver"
                     r"|svnserve|instaweb|gitweb|scalar|autodetach|maintenance (start|register)", re.IGNORECASE)
# These start agents or reach hosts. The scripts skip what needs a program that is missing.
HIDDEN_PROGRAMS = ["gpg", "gpgconf", "gpgsm", "ssh"]


def scripts(tree: Path) -> tuple[list[str], list[str]]:
    """The scripts to run, and those left out."""

    def needs_network(path: Path) -> bool:
        text = path.read_text("latin-1")
        read = re.findall(r"(?m)^\s*\. \S*?((?:lib-|t\d{4}-)[\w-]+\.sh)", text)
        return bool(NETWORK.search(text)) or any(needs_network(path.parent / name) for name in read
                                                 if name != path.name and (path.parent / name).exists())

    paths = sorted((tree / "t").glob("t[0-9][0-9][0-9][0-9]-*.sh"))
    left_out = [path.name for path in paths if needs_network(path)]
    return [path.name for path in paths if path.name not in left_out], left_out


def install(tree: Path, programs: dict[Path, Path], copy: Path) -> None:
    """Makes a copy of gcc's built tree in which these programs stand in for the originals, under all their names."""
    shutil.rmtree(copy, ignore_errors=True)
    originals = {original.stat().st_ino: path for original, path in programs.items()}
    shutil.copytree(tree, copy, symlinks=True,
                    copy_function=lambda old, new: os.link(originals.get(os.stat(old).st_ino, old), new))


def run_script(tree: Path, script: str) -> str:
    """The script's verdicts, one a line, and its exit status. It runs with no network at all."""
    with tempfile.TemporaryDirectory(dir="/dev/shm") as name:
        folder = Path(name)
        (folder / "bin").mkdir()
        for program in HIDDEN_PROGRAMS:
            (folder / "bin" / program).write_text("#!/bin/sh\nexit 127\n")
            (folder / "bin" / program).chmod(0o755)
        isolate = ["unshare", "--net"] + ([] if os.geteuid() == 0 else ["--map-current-user"])
        result = run([*isolate, "sh", script, "--no-chain-lint", "--no-bin-wrappers", f"--root={folder}/trash"],
                     tree / "t", env={"PATH": f"{folder}/bin:/usr/bin:/bin", "TEST_OUTPUT_DIRECTORY": name})
    verdicts = re.findall(r"(?m)^(?:not )?ok \d+.*", result.stdout.decode(errors="replace"))
    return "\n".join([*verdicts, f"exit {result.status}\n"])


def outcome(text: str) -> list[str]:
    """Leaves out the tests' titles, which may hold paths and times."""
    return re.findall(r"(?m)^(?:(?:not )?ok \d+|exit -?\d+)", text)


def passed(text: str) -> bool:
    """Every test passed, but for those that Git itself marks as known to fail."""
    return text.endswith("exit 0\n") and "known breakage vanished" not in text


def compare(target: str, translated: Path, original: Path, names: list[str]) -> list[str]:
    """Gives the scripts whose results differ. gcc's build runs only those that the translation does not pass."""
    differing = []
    for folder in target, "gcc":
        (RESULTS / folder).mkdir(parents=True, exist_ok=True)
    for script in names:
        ours, theirs = RESULTS / target / script, RESULTS / "gcc" / script

        def agrees(text: str) -> bool:
            if passed(text):
                return True
            if not theirs.exists():
                theirs.write_text(run_script(original, script))
            return outcome(text) == outcome(theirs.read_text())

        if ours.exists() and agrees(ours.read_text()):
            continue
        ours.write_text(run_script(translated, script))
        same = agrees(ours.read_text())
        print(f"{target} {script}: {'same' if same else f'DIFFERS: see {ours}'}", flush=True)
        if not same:
            differing.append(script)
    return differing
