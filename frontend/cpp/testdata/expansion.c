/* Rescanning, quoting and pasting. Only the tokens matter: this is no program. */
#define x 3
#define f(a) f(x * (a))
#undef x
#define x 2
#define g f
#define z z[0]
#define h g(~
#define m(a) a(w)
#define w 0,1
#define t(a) a
#define p() int
#define q(x) x
#define r(x,y) x ## y
#define str(x) # x
#define xstr(x) str(x)
f(y+1) + f(f(z)) % t(t(g)(0) + t)(1);
g(x+(3,4)-w) | h 5) & m
(f)^m(m);
p() i[q()] = { q(1), r(2,3), r(4,), r(,5), r(,) };
char c[2][6] = { str(hello), str() };
str(strncmp("abc\0d", "abc", '\4') // gone
    == 0) str(: @\n) str( a   +
 b ) xstr(a q(b)q( c ) q()d) xstr(-q()-) xstr(q(+) r(a, b) r(, c)r(, d))
#define hash_hash # ## #
#define join(c, d) xstr(c hash_hash d)
join(x, y)
#define three(x,y,z) x ## y ## z
three(1,2,3) three(,4,5) three(6,,7) three(8,9,) three(10,,) three(,11,) three(,,12) three(,,)
three(1e,+,5) r(<,<=) r(L,"wide") r(%:,%:) str(<: %> %:) r(q,)(1) r(a b, c d)
#define AA BB
#define BB AA
AA BB t(AA)
#define ff(a) a*gg
#define gg(a) ff(a)
ff(2)(9)
#define EMPTY
#define DEFER(m) m EMPTY
DEFER(q)(1) t(DEFER(q)(1))
#define LP (
#define RP )
t(q LP 1 RP) q LP 2 RP
#define log(fmt, ...) printf(fmt, ## __VA_ARGS__)
#define named(fmt, args...) printf(fmt , ##args)
#define only(...) call(0, ## __VA_ARGS__)
log("a") log("a",) log("a", x, q(2)) named(1) named(1, 2) only() only(1) log("n", log("m"))
xstr(log(a,b)) xstr(log(a, b))
#define list(...) #__VA_ARGS__ r(__VA_ARGS__)
list(a , b) list(,)
#define PAIR(a, b) a, b
#define SPLIT(v) r(v)
SPLIT(PAIR(u, v))
#define CALL(f, args) f args
CALL(r, (a, b)) CALL(p, ())
#define OPT(a, ...) o(a __VA_OPT__(,) __VA_ARGS__) __VA_OPT__(a ## a) a ## __VA_OPT__(k l) #__VA_OPT__(a  b)
OPT(1) OPT(1, EMPTY) OPT(n, 2, 3)
q(1
#ifdef x
 + 2
#else
 + 3
#endif
)
q
#define BETWEEN
(1)
#define LINE __LINE__
#define LINE_OF(a) __LINE__ a
LINE LINE_OF(
  __LINE__
  LINE
  LINE_OF(1)
) __FILE__ __INCLUDE_LEVEL__ __DATE__ __TIME__
#define TWICE(a) a a
__COUNTER__ TWICE(__COUNTER__) xstr(__COUNTER__)
#line 500 "other\\name.c"
__LINE__ __FILE__
#define NUMBER 7
#line NUMBER
__LINE__
#pragma push_macro("x")
#undef x
x
#define x 9
x
#pragma pop_macro("x")
x
#define PRAGMA(a) _Pragma(#a) after
PRAGMA(pack(1)) t(_Pragma("pack()") 1)
spl\
iced "str\
ing" <% %> <: :> caf\u00e9 café $dollar 1.e+5 0x1p-3 1..2 a+++++b .5e- ... .. u8"a" U'b'
#
# /* null directive */
