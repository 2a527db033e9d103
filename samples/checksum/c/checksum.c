enum { EXIT_FAILURE_1 = 1 };
enum { EXIT_SUCCESS_1 = 0 };
/* Prints the CRC-32 and the Adler-32 of each file named, or of standard input. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static const unsigned int POLYNOMIAL = 0xEDB88320u; /* reflected, as in gzip and PNG */
enum { ADLER_BASE = 65521 }; /* the largest prime below 2^16 */
enum { CHUNK = 4096 };

static inline uint32_t LOW_BYTE(uint32_t x) {
    return x & 0xFF;
}

struct sums {
    uint32_t crc;
    uint32_t low;
    uint32_t high; /* the two halves of Adler-32 */
};

static uint32_t table[256];

static void fill_table(void) {
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t crc = byte;
        for (int bit = 0; bit < 8; bit++) {
            crc = crc & 1 ? POLYNOMIAL ^ (crc >> 1) : crc >> 1;
        }
        table[byte] = crc;
    }
}

static void add_bytes(struct sums *sums, const unsigned char *data, size_t size) {
    while (size--) {
        sums->crc = table[LOW_BYTE(sums->crc ^ *data)] ^ (sums->crc >> 8);
        sums->low = (sums->low + *data++) % ADLER_BASE;
        sums->high = (sums->high + sums->low) % ADLER_BASE;
    }
}

/* Gives 0 on success. */
static int report(FILE *file, const char *name) {
    struct sums sums = {.crc = 0xFFFFFFFF, .low = 1};
    int status = -1;
    size_t size;
    unsigned char *buffer = malloc(CHUNK);

    if (buffer == NULL) {
        goto done;
    }
    while ((size = fread(buffer, 1, CHUNK, file)) > 0) {
        add_bytes(&sums, buffer, size);
    }
    if (ferror(file)) {
        goto done;
    }
    printf("%08x %08x %s\n", ~sums.crc, (sums.high << 16) | sums.low, name);
    status = 0;
done:
    free(buffer);
    return status;
}

int main(int argc, char **argv) {
    int failures = 0;

    fill_table();
    if (argc < 2) {
        return report(stdin, "-") ? EXIT_FAILURE : EXIT_SUCCESS;
    }
    for (int i = 1; i < argc; i++) {
        FILE *file = fopen(argv[i], "rb");
        if (file == NULL || report(file, argv[i]) != 0) {
            perror(argv[i]);
            failures++;
        }
        if (file != NULL) {
            fclose(file);
        }
    }
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
