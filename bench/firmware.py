"""Runs testdata/firmware on an emulated Cortex-M4, and lists its accesses to a device that the emulator lacks."""

from pathlib import Path

import corpus
import platforms
from toolchain import Failure, must, run, xlate

SAMPLE = Path(__file__).resolve().parent.parent / "testdata/firmware"
PROCESSOR = "-mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16"
GCC = f"arm-none-eabi-gcc {PROCESSOR} -ffreestanding"
RUST = "thumbv7em-none-eabihf"
TARGETS = ("c", "rust", "ada")


def archive(target: str, out: Path) -> Path:
    """Translates the sample and builds its static library."""
    result = run([xlate(), f"--target={target}", "-o", str(out), "--name", "prog", "firmware.c"], SAMPLE, env={"CC": GCC})
    if result.status != 0:
        raise Failure(f"translate: {result.stderr.decode(errors='replace').strip()[:160]}")
    if target == "c":
        must("build", f"make -s CC='arm-none-eabi-gcc {PROCESSOR}' AR=arm-none-eabi-ar", out)
        return out / "libprog.a"
    if target == "rust":
        source = platforms.rust_source()
        must("build", f"RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT={source} cargo build -q --release -Zbuild-std=core --target {RUST}", out)
        return out / f"target/{RUST}/release/libprog.a"
    # Debian has no GNAT for bare Arm. That for Linux makes the same code, and the link shows that it needs no runtime.
    corpus.install("gnat-12-arm-linux-gnueabihf")
    must("build", f"gprbuild -q -p --target=arm-linux-gnueabihf --db- --db {platforms.knowledge_base()} -cargs {PROCESSOR} -fno-pie", out)
    return out / "lib/libprog.a"


def accesses(code: Path, folder: Path) -> list[str]:
    """The direction, width, offset and value of each access, in order."""
    image, log = folder / f"{code.parent.name}.elf", folder / "accesses.log"
    must("link", f"{GCC} -O2 -w -nostdlib -T {SAMPLE}/link.ld -Wl,--gc-sections -o {image} {code} -lgcc", folder)
    result = run(f"qemu-system-arm -M mps2-an386 -display none -nic none -no-reboot -d unimp -D {log} -kernel {image}", folder, 20)
    if result.status != 0:
        raise Failure(f"run: exit {result.status}")
    return [line for line in log.read_text().splitlines() if "unimplemented device" in line]


def prepare() -> None:
    corpus.install("gcc-arm-none-eabi qemu-system-arm")
