package libc

// addStrings adds string.h, strings.h, ctype.h and wchar.h. Those that only classify count as pure, although
// setlocale changes their answers.
func (t rows) addStrings() {
	copied := writes.sized(2).storing(contents(1))
	t.add("memcpy memmove mempcpy", pure, into(0), copied, reads.sized(2), value)
	t.add("memccpy", pure, into(0).orNull(), writes.sized(3).storing(contents(1)), reads.sized(3), value, value)
	t.add("bcopy", pure, plain, reads.sized(2), writes.sized(2).storing(contents(0)), value)
	t.add("memset", pure, into(0), writes.sized(2), value, value)
	t.add("bzero explicit_bzero", pure, plain, writes.sized(1), value)
	t.add("memcmp bcmp", pure, plain, reads.sized(2), reads.sized(2), value)
	t.add("memchr memrchr", pure, into(0).orNull(), reads.sized(2), value, value)
	t.add("memmem", pure, into(0).orNull(), reads.sized(1), value, reads.sized(3), value)

	t.add("strlen wcslen", pure, plain, text)
	t.add("strnlen", pure, plain, text.sized(1), value)
	t.add("strcmp strcasecmp strcoll strverscmp strspn strcspn wcscmp wcsspn wcscspn", pure, plain, text, text)
	t.add("strncmp strncasecmp", pure, plain, text.sized(2), text.sized(2), value)
	t.add("wcsncmp", pure, plain, text, text, value)
	t.add("strchr strrchr index rindex wcschr wcsrchr", pure, into(0).orNull(), text, value)
	t.add("strchrnul", pure, into(0), text, value)
	t.add("strstr strcasestr strpbrk wcsstr wcspbrk", pure, into(0).orNull(), text, text)
	t.add("strcpy stpcpy wcscpy", pure, into(0), writes, text)
	t.add("strncpy stpncpy", pure, into(0), writes.sized(2), text.sized(2), value)
	t.add("wcsncpy", pure, into(0), writes, text, value)
	t.add("strcat wcscat", pure, into(0), editsText, text)
	t.add("strncat", pure, into(0), editsText, text.sized(2), value)
	t.add("strlcpy strxfrm", pure, plain, writes.sized(2).orNull(), text, value)
	t.add("strlcat", pure, plain, editsText.sized(2), text, value)
	t.add("strdup wcsdup", allocator, fresh(), text)
	t.add("strndup", allocator, fresh(), text.sized(1), value)
	t.add("strtok", ChangesState, anywhere, editsText.with(Keeps).orNull(), text)
	t.add("strtok_r", pure, anywhere, editsText.with(Keeps).orNull(), text, updateOne.with(Deep).storing(anywhere))
	t.add("strsep", pure, contents(0), updateOne.with(Deep), text)
	t.add("strerror strsignal", allocator, library, value)

	t.add(`isalnum isalpha isascii isblank iscntrl isdigit isgraph islower isprint ispunct isspace isupper isxdigit
		toascii tolower toupper iswalnum iswalpha iswblank iswcntrl iswdigit iswgraph iswlower iswprint iswpunct
		iswspace iswupper iswxdigit towlower towupper wcwidth`, pure, plain, value)
	t.add("__ctype_b_loc __ctype_tolower_loc __ctype_toupper_loc", pure, library)
	t.add("mblen", allocator, plain, text.sized(1).orNull(), value)
	t.add("mbtowc", allocator, plain, writesOne.orNull(), text.sized(2).orNull(), value)
	t.add("mbrtowc", allocator, plain, writesOne.orNull(), text.sized(2).orNull(), value, updateOne.orNull())
	t.add("wctomb", allocator, plain, writes.orNull(), value)
	t.add("wcrtomb", allocator, plain, writes.orNull(), value, updateOne.orNull())
	t.add("mbstowcs wcstombs", allocator, plain, writes.orNull(), text, value)
}

// addMathematics adds math.h and complex.h.
func (t rows) addMathematics() {
	t.add(precisions(`acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp exp10 exp2 expm1 fabs floor ilogb
		llrint llround log log10 log1p log2 logb lrint lround nearbyint rint round sin sinh sqrt tan tanh tgamma trunc
		__finite __fpclassify __isinf __isnan __signbit
		cabs cacos carg casin catan ccos ccosh cexp cimag clog conj cproj creal csin csinh csqrt ctan ctanh`),
		pure, plain, value)
	t.add(precisions("atan2 copysign cpow fdim fmax fmin fmod hypot ldexp nextafter pow remainder scalbln scalbn"),
		pure, plain, value, value)
	t.add(precisions("fma"), pure, plain, value, value, value)
	t.add(precisions("frexp modf"), pure, plain, value, writesOne)
	t.add(precisions("remquo"), pure, plain, value, value, writesOne)
	t.add(precisions("sincos"), pure, plain, value, writesOne, writesOne)
	t.add(precisions("lgamma"), ChangesState, plain, value)
	t.add(precisions("nan"), pure, plain, text)
}

// addStreams adds stdio.h.
func (t rows) addStreams() {
	t.add("printf", output|Stdout, plain, format).Rest = printed
	t.add("fprintf", output, plain, handle, format).Rest = printed
	t.add("dprintf", system, plain, value, format).Rest = printed
	t.add("sprintf", Allocates, plain, writes, format).Rest = printed
	t.add("snprintf", Allocates, plain, writes.sized(1).orNull(), value, format).Rest = printed
	t.add("asprintf", allocator, plain, writesOne.storing(fresh()), format).Rest = printed
	t.add("vprintf", output|Stdout, plain, format, vaList)
	t.add("vfprintf", output, plain, handle, format, vaList)
	t.add("vsprintf", Allocates, plain, writes, format, vaList)
	t.add("vsnprintf", Allocates, plain, writes.sized(1).orNull(), value, format, vaList)
	t.add("vasprintf", allocator, plain, writesOne.storing(fresh()), format, vaList)
	t.add("puts", output|Stdout, plain, text)
	t.add("putchar putchar_unlocked", output|Stdout, plain, value)
	t.add("fputs fputs_unlocked", output, plain, text, handle)
	t.add("fputc putc putc_unlocked", output, plain, value, handle)
	t.add("fwrite fwrite_unlocked", output, plain, reads.sized(1, 2), value, value, handle)
	t.add("perror", output|ReadsErrno, plain, text.orNull())

	t.add("scanf", system|Stdin, plain, format).Rest = scanned
	t.add("fscanf", system, plain, handle, format).Rest = scanned
	t.add("sscanf", Allocates, plain, text, format).Rest = scanned
	t.add("vscanf", system|Stdin, plain, format, vaList)
	t.add("vfscanf", system, plain, handle, format, vaList)
	t.add("vsscanf", Allocates, plain, text, format, vaList)
	t.add("getchar getchar_unlocked", system|Stdin, plain)
	t.add("gets", system|Stdin, into(0).orNull(), writes)
	t.add("fgets", system, into(0).orNull(), writes.sized(1), value, handle)
	t.add("fread fread_unlocked", system, plain, writes.sized(1, 2), value, value, handle)
	line := updateOne.with(Deep | Frees).storing(fresh())
	t.add("getline", system, plain, line, updateOne, handle)
	t.add("getdelim", system, plain, line, updateOne, value, handle)
	t.add("ungetc", system, plain, value, handle)
	t.add("fgetc getc getc_unlocked ftell ftello ftello64 rewind clearerr flockfile funlockfile setlinebuf",
		system, plain, handle)

	t.add("fopen fopen64 popen", system, library.orNull(), text, text)
	t.add("fdopen", system, library.orNull(), value, text)
	t.add("freopen freopen64", system, library.orNull(), text.orNull(), text, handle)
	t.add("fmemopen", system, library.orNull(), kept.sized(1), value, text)
	t.add("tmpfile tmpfile64", system, library.orNull())
	t.add("fclose pclose", system, plain, closes)
	t.add("fflush", system, plain, handle.orNull())
	t.add("fseek fseeko fseeko64", system, plain, handle, value, value)
	t.add("fgetpos", system, plain, handle, writesOne)
	t.add("fsetpos", system, plain, handle, readsOne)
	t.add("setbuf", system, plain, handle, kept)
	t.add("setvbuf", system, plain, handle, kept.sized(3), value, value)
	t.add("feof ferror fileno", Outside, plain, reads.with(Handle))
	t.add("remove", system, plain, text)
	t.add("rename", system, plain, text, text)
}

// addUtilities adds stdlib.h, inttypes.h, locale.h, assert.h and errno.h.
func (t rows) addUtilities() {
	t.add("malloc", allocator, fresh(0), value)
	t.add("calloc", allocator, fresh(0, 1), value, value)
	t.add("aligned_alloc memalign", allocator, fresh(1), value, value)
	t.add("posix_memalign", allocator, plain, writesOne.storing(fresh(2)), value, value)
	t.add("realloc", allocator, reallocated(1), frees.with(Reads), value)
	t.add("reallocarray", allocator, reallocated(1, 2), frees.with(Reads), value, value)
	t.add("free", allocator, plain, frees)
	t.add("malloc_usable_size", ReadsState, plain, reads.orNull())

	t.add("abs labs llabs imaxabs ffs ffsl ffsll htons htonl ntohs ntohl", pure, plain, value)
	t.add("div ldiv lldiv imaxdiv", pure, plain, value, value)
	t.add("atoi atol atoll atof", pure, plain, text)
	end := writesOne.orNull().storing(into(0))
	t.add("strtol strtoul strtoll strtoull strtoimax strtoumax wcstol wcstoul", pure, plain, text, end, value)
	t.add("strtod strtof strtold wcstod", pure, plain, text, end)
	sorted := updates.sized(1, 2).storing(contents(0))
	t.add("qsort", Allocates, plain, sorted, value, value, callback(0, 0))
	t.add("qsort_r", Allocates, plain, sorted, value, value, callback(0, 0, 4), updates.orNull())
	t.add("bsearch", pure, into(1).orNull(), reads, reads.sized(2, 3), value, value, callback(0, 1))
	t.add("rand random drand48 lrand48 mrand48", ChangesState, plain)
	t.add("srand srandom srand48", ChangesState, plain, value)
	t.add("rand_r", pure, plain, updateOne)

	// The environment holds what putenv was given.
	t.add("getenv secure_getenv", ReadsState, anywhere, text)
	t.add("setenv", allocator, plain, text, text, value)
	t.add("unsetenv", ChangesState, plain, text)
	t.add("putenv", allocator, plain, text.with(Keeps))
	t.add("setlocale", system, library.orNull(), value, text.orNull())
	t.add("localeconv", ChangesState, library)
	t.add("nl_langinfo", ReadsState, library, value)
	t.add("__errno_location", ReadsErrno, library)

	t.add("atexit at_quick_exit", system, plain, handler)
	t.add("exit _exit _Exit quick_exit", system|NoReturn, plain, value)
	t.add("abort", output|NoReturn, plain)
	t.add("__assert_fail", output|NoReturn, plain, text, text, value, text.orNull())
	t.add("system", system, plain, text.orNull())
	t.add("realpath", system, anywhere, text, kept) // the buffer, or else a new allocation
	t.add("mkstemp mkstemp64", system, plain, editsText)
	t.add("mkdtemp", system, into(0).orNull(), editsText)
}

// addTime adds time.h and sys/time.h. A struct tm holds the name of its zone.
func (t rows) addTime() {
	broken := writesOne.storing(library)
	t.add("time", ChangesState, plain, writesOne.orNull())
	t.add("clock", ChangesState, plain)
	t.add("difftime", pure, plain, value, value)
	t.add("clock_gettime clock_getres", ChangesState, plain, value, writesOne.orNull())
	t.add("timespec_get", ChangesState, plain, writesOne, value)
	t.add("gettimeofday", ChangesState, plain, writesOne.orNull(), writes.orNull())
	t.add("tzset", allocator, plain)
	t.add("mktime timegm", allocator, plain, broken.with(Reads))
	t.add("gmtime localtime ctime asctime", allocator, library.orNull(), readsOne)
	t.add("gmtime_r localtime_r", allocator, into(1).orNull(), readsOne, broken)
	t.add("ctime_r asctime_r", allocator, into(1).orNull(), readsOne, writes)
	t.add("strftime", allocator, plain, writes.sized(1), value, text, readsOne.with(Deep))
	t.add("strptime", allocator, into(0).orNull(), text, text, updateOne)
	t.add("nanosleep", system, plain, readsOne, writesOne.orNull())
}
