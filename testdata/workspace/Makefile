# A small build with what real ones do: a probe, a generator, archives, a shared library, weak and common symbols, one
# source under two sets of flags, an object that is moved, and one that is not C.
CFLAGS = -fcommon -fPIC

all: probe one two libshapes-2.so.1.0 client
	./one > one.log

probe:
	echo 'int main(void) { return 0; }' > conftest.c && $(CC) -o conftest conftest.c && ./conftest
	rm conftest conftest.c

squares.h: generate
	./generate > $@

count.o: squares.h

libutil.a: count.o peek.o fail.o spare.o answer.o
	$(AR) rcs $@ $^

mode_%.o: mode.c
	$(CC) $(CFLAGS) -DMODE=$* -c -o mode_$*.tmp $<
	mv mode_$*.tmp $@

libshapes-2.so.1.0: shapes.o corners.o shapes.map
	$(CC) -shared -Wl,-soname,$@ -Wl,--version-script=shapes.map -o $@ shapes.o corners.o -lm

one: start.o one.o mode_1.o libutil.a
	$(CC) -o $@ start.o one.o mode_1.o -L. -lutil

two: start.o two.o mode_2.o libutil.a libshapes-2.so.1.0
	$(shell command -v $(CC)) -o $@ $^

client: client.c libshapes-2.so.1.0
	$(CC) -o $@ $^
