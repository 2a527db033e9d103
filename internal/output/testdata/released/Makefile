CFLAGS ?= -O2
DIALECT = -std=gnu17 -fwrapv -fno-strict-aliasing -fPIC
HEADERS =
OBJECTS = one.o
LIBS =

.PHONY: all clean
all: libone.so libone.a

libone.so: $(OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -shared -o $@ $(OBJECTS) $(LIBS) $(LDLIBS)

libone.a: $(OBJECTS)
	$(AR) rcs $@ $(OBJECTS)

clean:
	rm -f libone.so libone.a $(OBJECTS)

$(OBJECTS): %.o: %.c $(HEADERS)
	$(CC) $(DIALECT) $(CPPFLAGS) $(CFLAGS) -c -o $@ $<
