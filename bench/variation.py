"""Builds the combinations of a translation that keeps options."""

import itertools
from pathlib import Path

from toolchain import BUILD, must


def combinations(options: list[str]) -> list[list[str]]:
    """The options that are on in each: all combinations of a few, or else all off and all on."""
    if len(options) > 3:
        return [[], options]
    return [list(chosen) for count in range(len(options) + 1) for chosen in itertools.combinations(options, count)]


def build(target: str, out: Path, chosen: list[str]) -> Path:
    """Without optimisation, which would take most of the time."""

    def each(prefix: str, suffix: str = "") -> str:
        return " ".join(prefix + name + suffix for name in chosen)

    command = {
        "c": f"make -s -B CFLAGS='-O0 -w' CPPFLAGS='{each('-D')}'",
        "rust": f"{BUILD['rust'][0]} --config profile.release.opt-level=0 --features '{each('')}'",
        "ada": f"{BUILD['ada'][0]} {each('-X', '=1')} -cargs -O0",
        "pascal": f"fpc -B -O- -v0e {each('-d')} prog.lpr",
    }[target]
    must("build", command, out)
    return out / BUILD[target][1]
