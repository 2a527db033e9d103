"""A seeded sample of the corpus's invoked macros, and what rewriting just those in place comes to."""

import json
import random
import shutil
import time
from dataclasses import dataclass
from pathlib import Path

import fidelity
from corpus import Program
from toolchain import Failure, must, reference, same, xlate

SEED = 398


def draw(programs: list[Program], size: int) -> dict[str, list[str]]:
    """Takes the same share of each program's object-like macros and of its function-like ones."""
    strata: dict[tuple[str, bool], list[str]] = {}
    for program in programs:
        defined = fidelity.defined_macros(program.args(), program.tree())
        for name in sorted(fidelity.invoked_macros(program.args(), program.tree())):
            strata.setdefault((program.name, defined[name][0]), []).append(name)
    total, seen, taken = sum(map(len, strata.values())), 0, 0
    sample: dict[str, list[str]] = {program.name: [] for program in programs}
    generator = random.Random(SEED)
    for (name, _), macros in sorted(strata.items()):
        seen += len(macros)
        count = round(min(size, total) * seen / total) - taken
        sample[name] += generator.sample(macros, count)
        taken += count
    return sample


@dataclass
class Tally:
    sampled: int = 0
    converted: int = 0
    rejected: int = 0
    wrong: int = 0
    seconds: float = 0

    def add(self, other: "Tally") -> None:
        for field, value in vars(other).items():
            setattr(self, field, getattr(self, field) + value)

    def __str__(self) -> str:
        return (f"{self.converted + self.rejected} attempts, {self.converted}/{self.sampled} converted ({self.converted / max(self.sampled, 1):.0%}), {self.wrong} wrong, "
                f"{self.rejected} proposals rejected, {self.seconds:.1f} s elapsed")


def attempt(program: Program, names: list[str], rules: str, flags: list[str], folder: Path) -> Tally:
    """A conversion is wrong if the program no longer builds, or its workload prints something else."""
    args = program.args()
    want = program.exercise(reference(args, program.tree(), folder / "before", "-O0"))
    others = set(fidelity.defined_macros(args, program.tree()))

    def rewrite(chosen: list[str]) -> tuple[Tally, list[str], bool]:
        tree = folder / "tree"
        shutil.rmtree(tree, ignore_errors=True)
        shutil.copytree(program.tree(), tree, symlinks=True)
        config = folder / "xlate.toml"
        config.write_text(f"[macros]\nrules = {json.dumps(rules)}\nskip = {json.dumps(sorted(others - set(chosen)))}\n")
        command = [xlate(), "macros", "--config", str(config), *flags, *args]
        rejected, start = 0, time.monotonic()  # a model's time is another process's
        if flags:  # the answers are cached, so the rewrite below asks nothing again
            listing = must("list", [*command, "--format=json"], tree)
            rejected = sum(macro["verdict"] == "rejected" for macro in json.loads(listing.stdout)["macros"])
        must("rewrite", [*command, "--write", *(["--accept-proposals"] if flags else [])], tree)
        seconds = time.monotonic() - start
        converted = sorted(set(chosen) - set(fidelity.defined_macros(args, tree)))
        try:
            same(program.exercise(reference(args, tree, folder / "after", "-O0")), want)
        except Failure:
            return Tally(len(chosen), len(converted), rejected, 0, seconds), converted, False
        return Tally(len(chosen), len(converted), rejected, 0, seconds), converted, True

    tally, converted, holds = rewrite(names)
    if not holds:
        tally.wrong = max(1, sum(not rewrite([name])[2] for name in converted))
    return tally
