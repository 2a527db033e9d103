CFLAGS ?= -O2
DIALECT = -std=gnu17 -fwrapv -fno-strict-aliasing
HEADERS =
OBJECTS = checksum.o
LIBS =

.PHONY: all clean
all: checksum

checksum: $(OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(OBJECTS) $(LIBS) $(LDLIBS)

clean:
	rm -f checksum $(OBJECTS)

$(OBJECTS): %.o: %.c $(HEADERS)
	$(CC) $(DIALECT) $(CPPFLAGS) $(CFLAGS) -c -o $@ $<
