"""Counts, from its text alone, what a fluent reader of Rust, Ada, Pascal or C would send back in a translation."""

import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import fidelity
from toolchain import run, source_text

ADA_INTEGERS = "int long short unsigned long_long signed_char unsigned_char unsigned_short unsigned_long unsigned_long_long"
PASCAL_NUMBERS = "Int8 UInt8 Int16 UInt16 Int32 UInt32 Int64 UInt64 Single Double Char"
RUST_NUMBERS = "i8 u8 i16 u16 i32 u32 i64 u64 isize usize f32 f64 c_char"
RUNTIME = {"ada": "src/c_runtime.ads", "pascal": "c_runtime.pas"}


def count(pattern: str, code: str) -> int:
    return sum(1 for _ in re.finditer(pattern, code, re.M))


def with_aliases(names: str, declaration: str, code: str) -> str:
    """A pattern for these types and for every other name that the code gives them."""
    known, pairs = set(names.split()), re.findall(declaration, code, re.M)
    while more := {alias for alias, base in pairs if base in known} - known:
        known |= more
    return f"(?:{'|'.join(sorted(known))})"


def numbered_names(code: str, c_words: set[str]) -> int:
    """Uses of a name of the C with a number behind it."""
    return sum(m[0] not in c_words and m[1] in c_words for m in re.finditer(r"\b(\w+)_\d\b", code))


def library_calls(code: str, space: str) -> Counter[str]:
    whole = r"[^;]*?(?:'(?:Object_)?Size / 8|SizeOf\(\w+\))\)+;"
    return Counter({
        "__assert_fail": count(rf"assert_fail{space}\(\s*(?!\w+ ?:)", code),
        "fabs": count(rf"(?<!function )\bfabsf?{space}\(", code),
        "memset or memcpy of a measured size": count(rf"(?<!function )\bmem(?:set|cpy){space}\({whole}", code),
    })


def gnat_warnings(folder: Path) -> list[str]:
    command = "mkdir -p obj && cd obj && for f in ../src/*.adb; do gcc -c -gnatc -gnatwa -gnatp -gnatE -I../src $f; done"
    return sorted({line for line in run(command, folder).stderr.decode("latin-1").splitlines() if "warning:" in line})


def ada(folder: Path, c_words: set[str]) -> Counter[str]:
    text = re.sub(r"""('.'|"[^"\n]*")|--.*""", lambda m: m[1] or "", source_text("ada", folder))
    code, warnings = fidelity.strip("ada", text), gnat_warnings(folder)
    integers = with_aliases(ADA_INTEGERS, r"subtype (\w+) is (\w+);", code)
    unchanged = sum("could be declared constant" in line for line in warnings)
    return library_calls(code, " ") + Counter({
        "conversions between integer types": count(rf"(?<!function )\b(?:To_)?{integers}(?:'Mod)? \(", code),
        "Elem": count(r"(?<!function )\bElem \(", code),
        "numbered names": numbered_names(code, c_words),
        "locals that never change": unchanged,
        "other warnings of -gnatwa": len(warnings) - unchanged,
        "To_Address, 'Unrestricted_Access": count(r"(?<!function )\bTo_Address \(|'Unrestricted_Access", code),
        "C_Str": count(r"(?<!function )\bC_Str \(", code),
        "declare blocks": count(r"^\s*declare$", code),
        "char'Pos of a literal": count(r"char'Pos \('.'\)", text),
        "N + 2 - 1": count(r"[-+] \d+ - 1\b", code),
        "goto to the end of a loop": count(r"^\s*end loop.*;\n\s*<<", code),
    })


def pascal(folder: Path, c_words: set[str]) -> Counter[str]:
    code = fidelity.strip("pascal", source_text("pascal", folder))
    numbers = with_aliases(PASCAL_NUMBERS, r"^\s+(\w+) = (\w+);", code)
    sections = "".join(re.findall(r"^var\n(?:  .*\n)+", code, re.M))
    shown = ""
    for unit in folder.glob("*_c.pas"):
        shown += unit.read_text("latin-1").partition("\nimplementation\n")[0]
    routines = re.findall(r"^(?:function|procedure) (\w+)", shown, re.M)
    return library_calls(code, "") + Counter({
        "p^.x": count(r"\^\.", code),
        "a variable under one of its type": count(r"^  [\w&]+(: .*;)\n(?=  [\w&]+\1$)", sections),
        "typecasts of numbers": count(rf"\b{numbers}\(", code),
        "numbered names": numbered_names(code, c_words),
        "static functions in the interface": sum(f"static {name}" in c_words for name in routines),
        "SarLongint": count(r"\bSar(?:Longint|Int64)\(", code),
        "if n > 0 round a for": count(r"^\s*if .* > 0 then\n(?:\s*begin\n)?\s*for .* - 1 do", code),
    })


def rust(folder: Path, c_words: set[str]) -> Counter[str]:
    text = "".join(path.read_text("latin-1") for path in sorted(folder.glob("src/*.rs")) if path.name != "crt.rs")
    code = fidelity.strip("rust", text)
    numbers = with_aliases(RUST_NUMBERS, r"\btype (\w+) = (\w+);", code)
    return Counter({
        "casts between numbers": count(rf" as {numbers}\b", code),
        "of those, to usize or isize": count(r" as [ui]size\b", code),
        "of those, of a named constant": count(rf"\b[A-Z][A-Z_0-9]\w* as {numbers}\b", code),
        "of those, of a character": count(r"b'(?:[^'\\]|\\.\w*)' as ", text),
        "characters matched as numbers": count(r"\d /\* '", text),
        "unwrap()(": count(r"\.unwrap\(\)\(", code),
        "size_of a string": count(r"size_of::<\[c_char; \d+\]>", code),
        "a cast in an array's length": count(r"; [^;\[\]]* as usize\]", code),
        "a type that the value repeats": count(r"\blet (?:mut )?\w+: (?:(\w+) = [^;]* as \1|\[\w+; ([^\]]+)\] = \[[\d.]+; \2\]);", code),
        "numbered names": numbered_names(code, c_words),
        "imports by *": count(r"^use .*\*;", code),
        "__assert_fail, fabs": count(r"(?<!fn )\b(?:__assert_fail|fabsf?)\(", code),
    })


def c(folder: Path, _: set[str]) -> Counter[str]:
    return Counter({"__assert_fail": count(r"__assert_fail\(", source_text("c", folder))})


COUNTERS: dict[str, Callable[[Path, set[str]], Counter[str]]] = {"rust": rust, "ada": ada, "pascal": pascal, "c": c}


def patterns(target: str, folder: Path, args: list[str], tree: Path) -> Counter[str]:
    """How often each pattern stands in the translation, in folder, of the program that args name."""
    expanded = fidelity.strip("c", "\n".join(fidelity.own_lines(args, tree, "-dD")))
    c_words = set(fidelity.NAME.findall(expanded))
    c_words |= {f"static {name}" for name in re.findall(r"\bstatic\b[^;(){}=]*?(\w+)\s*\(", expanded)}
    found = COUNTERS[target](folder, c_words)
    if target == "c":
        invoked = fidelity.invoked_macros(args, tree)
        found["macros that lost their name"] = len(invoked - fidelity.names_found(invoked, "c", source_text("c", folder), 2))
    elif target in RUNTIME and (runtime := folder / RUNTIME[target]).exists():
        helper = r"is access\s+(?:function|procedure)" if target == "ada" else r"^  (?:T\w+Fn|P\w+) = "
        found["pointer and function types in the runtime"] = count(helper, runtime.read_text("latin-1"))
    return found
