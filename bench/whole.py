"""Whole projects: each is built under xlate capture, translated into one workspace, and checked by its own tests."""

import json
import shlex
import shutil
import tomllib
from dataclasses import dataclass
from pathlib import Path

import corpus
from toolchain import CACHE, Run, must, xlate

# target: (the usual command, where it leaves programs, where it leaves shared libraries)
WORKSPACE = {
    "c": ("make -s CFLAGS='-O2 -w'", ".", "."),
    "rust": ("cargo build --quiet --release --offline", "target/release", "target/release"),
    "ada": ("gprbuild -q -p -j0", "bin", "lib"),
    "pascal": ("make -s", ".", "."),
}


@dataclass
class Project:
    name: str
    source: str  # Debian source package
    build: str  # shell, run under xlate capture
    prepare: str = "true"
    packages: str = ""
    flags: str = ""  # for the translation
    test: str = "true"  # shell, run in the tree; $BIN and $LIB are the folders of the workspace's products

    def tree(self) -> Path:
        capture = f"{self.prepare} && {shlex.quote(xlate())} capture -o build.json -- sh -c {shlex.quote(self.build)}"
        return corpus.Program(f"{self.name}-whole", "", "", Path.cwd(), self.source, self.packages, capture).tree()

    def capture(self) -> dict:
        return json.loads((self.tree() / "build.json").read_text())

    def folder(self, target: str) -> Path:
        """It is kept, so that the target's tools build only what has changed."""
        return CACHE / "workspaces" / f"{self.name}-{target}"

    def translate(self, target: str) -> Run:
        command = [xlate(), f"--target={target}", "-o", str(self.folder(target)), "--force", "-p", "build.json"]
        return must("translate", command + shlex.split(self.flags), self.tree())

    def compile(self, target: str) -> tuple[Path, Path]:
        """Gives the folders of the programs and of the libraries."""
        command, programs, libraries = WORKSPACE[target]
        must("build", command, self.folder(target))
        return self.folder(target) / programs, self.folder(target) / libraries

    def check(self, target: str) -> None:
        programs, libraries = self.compile(target)
        must("test", f"set -e; BIN={shlex.quote(str(programs))} LIB={shlex.quote(str(libraries))}\n{self.test}", self.tree())

    def gcc_seconds(self) -> float:
        """CPU time of `gcc -O0 -S` on every source of the capture."""
        gcc = shutil.which("gcc") or "gcc"
        script = "\n".join(f"cd {shlex.quote(each['directory'])} && "
                           + shlex.join([gcc, *each["arguments"][1:], "-O0", "-w", "-S", "-o", "/dev/null"])
                           for each in self.capture()["objects"] if not each.get("foreign"))
        (self.tree() / "baseline.sh").write_text(script)
        return must("gcc", ["sh", "-e", "baseline.sh"], self.tree()).cpu


def load(manifest: Path) -> dict[str, Project]:
    return {name: Project(name=name, **entry) for name, entry in tomllib.loads(manifest.read_text()).items()}
