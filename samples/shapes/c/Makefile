CFLAGS ?= -O2
DIALECT = -std=gnu17 -fwrapv -fno-strict-aliasing
HEADERS =
OBJECTS = shapes.o
LIBS =

.PHONY: all clean
all: shapes

shapes: $(OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(OBJECTS) $(LIBS) $(LDLIBS)

clean:
	rm -f shapes $(OBJECTS)

$(OBJECTS): %.o: %.c $(HEADERS)
	$(CC) $(DIALECT) $(CPPFLAGS) $(CFLAGS) -c -o $@ $<

.PHONY: platform
$(OBJECTS): | platform
platform:
	@echo '__x86_64__ __linux__ __SIZEOF_POINTER__' | $(CC) $(CFLAGS) -E -P - | grep -q '1 1 8' || \
	    { echo "this code has the C layouts of x86-64 Linux" >&2; exit 1; }
