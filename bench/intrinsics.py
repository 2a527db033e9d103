"""The x86 intrinsics of gcc's headers, from SSE to AVX2.

Run by itself, this prints backends/ada/intrinsics.txt, whose format backends/ada/intrinsics.go describes.
"""

import re
import subprocess
from dataclasses import dataclass

HEADERS = "xmm emm pmm tmm smm wmm avx avx2 fma f16c sha bmi bmi2 lzcnt popcnt adx".split()
DEFINITION = re.compile(r'#pragma GCC (?P<pragma>target ?\("(?P<target>[^"]*)"\)|pop_options)'
                        r'|# \d+ "[^"]*/(?P<header>\w+?)(?:intrin)?\.h"'
                        r"|extern __inline (?P<head>[^;{}]*?)(?P<name>\w+) ?\((?P<params>[^()]*)\)\s*\{(?P<body>[^}]*)")
SCALARS = {"void": "void", "char": "i8", "unsigned char": "u8", "short int": "i16", "short unsigned int": "u16",
           "int": "i32", "unsigned int": "u32", "long int": "i64", "long long int": "i64", "long unsigned int": "u64",
           "long long unsigned int": "u64", "float": "f32", "double": "f64"}
# The prelude has these lane by lane, which also suits an index that is no constant.
LANE_MOVES = re.compile(r"vec_(ext|set)_|v(extract|insert)f128_si256")
# Their results are partly undefined, or they need more than numbers and a buffer.
UNTESTABLE = re.compile(r"undefined|cast\w+128_\w+256|csr|monitor|mwait|prefetch|_MM_|loadu2|storeu2")


@dataclass
class Intrinsic:
    name: str
    target: str
    result: str
    params: list[tuple[str, str]]  # types and names
    body: str
    needs_constant: bool = False  # for its last parameter


def gcc(text: str, *flags: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(["gcc", *flags, "-x", "c", "-"], input=text, text=True, capture_output=True,
                          env={"PATH": "/usr/bin:/bin", "LC_ALL": "C"}, check=False)


def defined(level: str) -> dict[str, Intrinsic]:
    found, target, header = {}, "", ""
    for match in DEFINITION.finditer(gcc("#include <immintrin.h>", "-E", level).stdout):
        if match["pragma"]:
            target = match["target"] or ""
        elif match["header"]:
            header = match["header"]
        elif header in HEADERS and "__m64" not in match[0]:
            params = re.findall(r"\s*([^,]*[ *])(\w+)\s*(?:,|$)", match["params"])
            result = re.sub(r"__attribute__\s*\(\(.*\)\)", "", match["head"], flags=re.DOTALL).strip()
            found[match["name"]] = Intrinsic(match["name"], target, result, params, " ".join(match["body"].split()))
    return found


def intrinsics() -> list[Intrinsic]:
    """Without optimisation, those that need a constant are macros."""
    found, functions = defined("-O2"), defined("-O0")
    for name, intrinsic in found.items():
        intrinsic.needs_constant = name not in functions
    return sorted(found.values(), key=lambda intrinsic: intrinsic.name)


def built_in_types(names: list[str]) -> dict[str, list[str]]:
    """The result and parameters of each, from gcc's complaint about assigning its address to a struct."""
    lines = [f"void f{i}(void) {{ struct {{ int i; }} s; s = (__typeof__(__builtin_ia32_{name}) *)0; }}"
             for i, name in enumerate(names)]
    errors = gcc("#include <immintrin.h>\n" + "\n".join(lines), "-fsyntax-only").stderr

    def short(text: str) -> str:
        vector = re.fullmatch(r"__vector\((\d+)\) (.*)", text.strip())
        return "ptr" if "*" in text else f"{SCALARS[vector[2]]}x{vector[1]}" if vector else SCALARS[text.strip()]

    return {names[int(line) - 2]: [short(result), *(short(text) for text in params.split(",") if text != "void")]
            for line, result, params in re.findall(r"<stdin>:(\d+):.* from type '(.*?)\(\*\)\((.*?)\)'", errors)}


def source(argument: str, intrinsic: Intrinsic) -> str | None:
    """Where a built-in gets one argument from, if that is a parameter or a number."""
    text = re.sub(r"\( ?(?:__v|const |int\b|char\b|unsigned\b|float\b|double\b|long\b)[\w *]*\)|[() ]", "", argument)
    if re.fullmatch(r"0x\w+(\|0x\w+)?|\d+", text):
        return str(sum(int(part, 0) for part in text.split("|")))
    name, times, factor = text.partition("*")
    names = [name for _, name in intrinsic.params]
    if name not in names or times and not factor.isdigit():
        return None
    if intrinsic.needs_constant and name == names[-1]:
        return "N" + times + factor
    return None if times else "abcdef"[names.index(name)]


def table() -> str:
    """A line for each intrinsic that only passes its parameters to one built-in."""
    calls = [(intrinsic, match[1], match[2].split(",") if match[2].strip() else []) for intrinsic in intrinsics()
             if (match := re.fullmatch(r"(?:return ?)?(?:\(__m\w+\) ?)?__builtin_ia32_(\w+) ?\((.*)\);", intrinsic.body))
             and "__builtin" not in match[2] and not LANE_MOVES.match(match[1]) and "__v2s" not in match[2]]
    types, lines = built_in_types(sorted({built_in for _, built_in, _ in calls})), []
    for intrinsic, built_in, arguments in calls:
        sources, (result, *params) = [source(argument, intrinsic) for argument in arguments], types[built_in]
        if None not in sources:
            passed = [f"{kind}:{origin}" for kind, origin in zip(params, sources, strict=True)]
            lines.append(" ".join([intrinsic.name, intrinsic.target or "sse2", built_in, result, *passed]))
    return "\n".join(lines)


def program(constant: int) -> str:
    """Calls each intrinsic that this processor has, and prints a digest of its result and of what it stored."""
    text, calls = PROLOGUE, ""
    for intrinsic in intrinsics():
        if UNTESTABLE.search(intrinsic.name):
            continue
        lines, arguments = [], []
        for i, (kind, name) in enumerate(intrinsic.params):
            if intrinsic.needs_constant and i == len(intrinsic.params) - 1:
                arguments.append(str(constant))
            elif "*" in kind:
                arguments.append("(void *)memory")
            elif "__m" in kind:
                lines.append(f"{kind.replace('const', '')} a{i}; memcpy(&a{i}, memory + {32 * i + 32}, sizeof a{i});")
                if name == "__index":
                    lines.append(f"a{i} &= 127;")
                arguments.append(f"a{i}")
            else:
                arguments.append(f"memory[{4 * i}] % 20")
        call = f"{intrinsic.name}({', '.join(arguments)});"
        lines.append(call if intrinsic.result == "void" else f"{intrinsic.result} r = {call} memcpy(memory, &r, sizeof r);")
        target = intrinsic.target or "sse2"
        text += f'__attribute__((target("{target}"))) static void try{intrinsic.name}(void) {{ {" ".join(lines)} }}\n'
        tests = " && ".join(f'__builtin_cpu_supports("{name}")' for name in target.replace("lzcnt", "bmi2").replace("crc32", "sse4.2").split(","))
        calls += f'    if ({tests}) run("{intrinsic.name}", try{intrinsic.name});\n'
    return f"{text}int main(void) {{\n{calls}    return 0;\n}}\n"


PROLOGUE = """#include <immintrin.h>
#include <stdio.h>
#include <string.h>
static _Alignas(32) unsigned char memory[256];
static unsigned seed = 1;
/* The last byte of every four keeps floating lanes finite, since the order of operands decides which NaN survives. */
static void run(const char *name, void (*test)(void)) {
    unsigned digest = 0;
    for (int round = 0; round < 8; round++) {
        for (int i = 0; i < 256; i++) {
            seed = seed * 1103515245 + 12345;
            memory[i] = i % 4 == 3 ? (seed >> 16 & 0x81) | 0x40 : round == 0 && i % 8 ? 0 : seed >> 16;
        }
        test();
        for (int i = 0; i < 32; i++)
            digest = digest * 31 + memory[i];
    }
    printf("%s %x\\n", name, digest);
}
"""

if __name__ == "__main__":
    print(table())
