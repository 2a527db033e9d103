"""Programs in which each declaration is made of the one before it, and each is used once."""

from scaling import Files, lines, program


def chain(count: int, first: str, link: str, use: str) -> Files:
    declarations = lines(count - 1, lambda i: link.format(this=i + 1, previous=i))
    return program(f"{first}\n{declarations}", lines(count, lambda i: "  " + use.format(this=i)))


# name: the program
CHAINS: dict[str, Files] = {
    "constants": chain(900, "#define M0 1", "#define M{this} (M{previous} + 1)", "x += M{this};"),
    "functions": chain(900, "#define F0(a) (a)", "#define F{this}(a) (F{previous}(a) + 1)", "x = F{this}(x);"),
    "enumerators": chain(9000, "enum { E0 };", "enum {{ E{this} = E{previous} + 1 }};", "x += E{this};"),
    "typedefs": chain(9000, "typedef unsigned t0;", "typedef t{previous} t{this};", "x += (t{this})argc;"),
}
