"""Real C programs, unpacked from Debian's packages into the cache."""

import re
import shutil
import tempfile
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

import toolchain
from toolchain import CACHE, Failure, Run, must, run


@dataclass
class Program:
    name: str
    files: str  # globs, relative to the tree
    workload: str  # shell; $PROG is the executable, $DATA a 6 MB text file, $HERE the manifest's folder, $TREE the sources
    here: Path
    source: str = ""  # Debian source package
    packages: str = ""  # Debian binary packages that prepare needs
    prepare: str = "true"
    flags: list[str] = field(default_factory=list)
    options: list[str] = field(default_factory=list)  # the macros that `measure vary` keeps open
    unsafe_operations: int = 0  # in the Rust that release fd028c9 wrote

    def tree(self) -> Path:
        tree = CACHE / "programs" / self.name
        if not (tree / ".ready").exists():
            shutil.rmtree(tree, ignore_errors=True)
            tree.parent.mkdir(parents=True, exist_ok=True)
            install(self.packages)
            if self.source:
                unpack(self.source, tree)
            tree.mkdir(exist_ok=True)
            must("prepare", f"HERE='{self.here}'; {self.prepare}", tree)
            (tree / ".ready").touch()
        return tree

    def sources(self) -> list[str]:
        tree = self.tree()
        return [str(path.relative_to(tree)) for glob in self.files.split() for path in sorted(tree.glob(glob))]

    def args(self) -> list[str]:
        return self.sources() + self.flags

    def gcc_seconds(self) -> float:
        """CPU time of `gcc -O0 -S` on its files, the better of two runs."""
        flags = " ".join(flag for flag in self.flags if not re.match("-[lL]", flag))
        command = f"for f in {' '.join(self.sources())}; do gcc -O0 -w -S -o /dev/null {flags} $f || exit; done"
        return min(must("gcc", command, self.tree()).cpu for _ in range(2))

    def exercise(self, exe: Path, seconds: int = 300) -> Run:
        with tempfile.TemporaryDirectory() as folder:
            shutil.copy(exe, Path(folder) / "prog")
            env = {"PROG": " ".join([*toolchain.platform.emulator, "./prog"]), "DATA": str(data()), "HERE": str(self.here),
                   "TREE": str(self.tree())}
            return run("set -e\n" + self.workload, Path(folder), seconds, env)


def load(manifest: Path, names: list[str]) -> list[Program]:
    table = tomllib.loads(manifest.read_text())
    if unknown := set(names) - set(table):
        raise Failure(f"no such program: {', '.join(sorted(unknown))}")
    return [Program(name=name, here=manifest.resolve().parent, **table[name]) for name in names or table]


def install(packages: str) -> None:
    if packages and run(f"dpkg -s {packages}", Path.cwd()).status != 0:
        print(f"Installing {packages}", flush=True)
        must("install", [str(Path(__file__).resolve().parent.parent / "scripts/apt-install"), *packages.split()], Path.cwd())


def unpack(package: str, tree: Path) -> None:
    """apt-get source, through a private source list so that the system's stays as it is."""
    install("dpkg-dev")
    apt = CACHE / "apt"
    options = (f"-o Dir::Etc::sourcelist=/dev/null -o Dir::Etc::sourceparts={apt}/parts "
               f"-o Dir::State::lists={apt}/lists -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache=")
    (apt / "lists/partial").mkdir(parents=True, exist_ok=True)
    (apt / "parts").mkdir(exist_ok=True)
    for path in Path("/etc/apt").glob("sources.list*/*.sources"):
        (apt / "parts" / path.name).write_text(path.read_text().replace("Types: deb\n", "Types: deb-src\n"))
    for path in Path("/etc/apt").glob("sources.list"):
        (apt / "parts/main.list").write_text(re.sub(r"(?m)^deb ", "deb-src ", path.read_text()))
    with tempfile.TemporaryDirectory(dir=CACHE) as folder:
        must("download", f"apt-get {options} update -qq && apt-get {options} source -qq {package}", Path(folder))
        next(path for path in Path(folder).iterdir() if path.is_dir()).rename(tree)


def data() -> Path:
    path = CACHE / "data.txt"
    if not path.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        state, words = 1, []
        for i in range(1_200_000):
            state = (state * 1103515245 + 12345) % 2**31
            rank = (state >> 8) % 4096 * ((state >> 20) % 64) // 64
            words.append(format(rank * 40503 % 65521, "x") + ("\n" if i % 12 == 11 else " "))
        path.write_text("".join(words))
    return path
