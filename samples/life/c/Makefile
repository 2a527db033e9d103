CFLAGS ?= -O2
DIALECT = -std=gnu17 -fwrapv -fno-strict-aliasing
HEADERS =
OBJECTS = life.o
LIBS =

.PHONY: all clean
all: life

life: $(OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(OBJECTS) $(LIBS) $(LDLIBS)

clean:
	rm -f life $(OBJECTS)

$(OBJECTS): %.o: %.c $(HEADERS)
	$(CC) $(DIALECT) $(CPPFLAGS) $(CFLAGS) -c -o $@ $<
