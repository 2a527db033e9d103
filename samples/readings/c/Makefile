CFLAGS ?= -O2
DIALECT = -std=gnu17 -fwrapv -fno-strict-aliasing
HEADERS =
OBJECTS = readings.o
LIBS =

.PHONY: all clean
all: readings

readings: $(OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(OBJECTS) $(LIBS) $(LDLIBS)

clean:
	rm -f readings $(OBJECTS)

$(OBJECTS): %.o: %.c $(HEADERS)
	$(CC) $(DIALECT) $(CPPFLAGS) $(CFLAGS) -c -o $@ $<
