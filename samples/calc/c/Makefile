CFLAGS ?= -O2
DIALECT = -std=gnu17 -fwrapv -fno-strict-aliasing
HEADERS = lexer.h
OBJECTS = calc.o lexer.o
LIBS =

.PHONY: all clean
all: calc

calc: $(OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(OBJECTS) $(LIBS) $(LDLIBS)

clean:
	rm -f calc $(OBJECTS)

$(OBJECTS): %.o: %.c $(HEADERS)
	$(CC) $(DIALECT) $(CPPFLAGS) $(CFLAGS) -c -o $@ $<
