"""Runs programs with every claim about their pointers checked."""

from pathlib import Path

from toolchain import Failure, run, xlate


def checked(args: list[str], cwd: Path, out: Path) -> Path:
    """The checking executable. It has run once already, without arguments; a broken claim is a Failure."""
    result = run([xlate(), "check", "--claims", "--timeout=60s", f"--keep={out}", *args], cwd, 1800)
    built = [path for path in (out / "translation").glob("*") if path.is_file() and path.stat().st_mode & 0o100]
    if not built:
        raise Failure("claims: " + result.stderr.decode(errors="replace")[-2000:])
    if result.status != 0 and b" differs " not in result.stdout:  # the caller compares the output that matters
        raise Failure("claims: " + (result.stdout + result.stderr).decode(errors="replace")[:2000])
    return built[0]
