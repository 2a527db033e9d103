"""Programs whose size grows in one way only, to show that cost grows in step with it."""

from collections.abc import Callable

Files = dict[str, str]


def program(declarations: str, body: str) -> Files:
    return {"main.c": f"{declarations}\nint main(int argc, char **argv) {{\n  unsigned x = argc;\n{body}\n  return x & 1;\n}}\n"}


def lines(count: int, line: Callable[[int], str]) -> str:
    return "\n".join(map(line, range(count)))


def units(count: int) -> Files:
    header = "#include <stdio.h>\n#define STEP 3\nstruct item { unsigned value; };\n"
    files = {f"unit{i}.c": f'#include "item.h"\nstatic struct item item;\n'
                           f"unsigned step{i}(unsigned x) {{ return item.value += x * STEP; }}\n" for i in range(count)}
    return files | {"item.h": header} | program(
        lines(count, lambda i: f"unsigned step{i}(unsigned);"), lines(count, lambda i: f"  x = step{i}(x);"))


def macros(count: int) -> Files:
    return program(lines(count, lambda i: f"#define K{i} {i}\n#define F{i}(a) ((a) * K{i} + 1)"),
                   lines(count, lambda i: f"  x = F{i}(x);"))


def statements(count: int) -> Files:
    return program("", lines(count, lambda i: f"  if (x++ % 7 == {i % 7}) {{ unsigned t = x * {i}; x ^= t >> 3; }} /* step {i} */"))


def cases(count: int) -> Files:
    arms = lines(count, lambda i: f"  case {i}: x += {i};" + (" break;" if i % 3 else ""))
    return program("", f"  switch (x) {{\n{arms}\n  }}")


def elements(count: int) -> Files:
    rows = lines(count, lambda i: f"  {{{i}, {i * 7 % 251}}},")
    return program(f"static const struct {{ int key, value; }} table[] = {{\n{rows}\n}};", "  x = table[x].value;")


def chain(count: int) -> Files:
    links = "\n  else ".join(f"if ((s = next()) == {i}) x = {i};" for i in range(count))
    return program("static int calls;\nstatic int next(void) { return calls++ / 2 + 700; }", f"  int s;\n  {links}")


def prints(count: int) -> Files:
    return program("#include <stdio.h>", lines(count, lambda i: f'  printf("line %d of %u\\n", {i}, x);'))


# name: (generator, size, the most bytes of output): programs whose translation must stay small enough to build
LONG: dict[str, tuple[Callable[[int], Files], int, int]] = {
    "chain": (chain, 2000, 1_000_000), "prints": (prints, 6000, 2_000_000),
}

# name: (generator, the smaller size). Even that is past the first collections, which a small program never pays for.
SHAPES: dict[str, tuple[Callable[[int], Files], int]] = {
    "units": (units, 300), "macros": (macros, 8000), "statements": (statements, 10000),
    "cases": (cases, 20000), "elements": (elements, 50000),
}
