/* Bytes that are read and written as words wherever they lie, as hashes and decoders do. */
#include <stdint.h>
#include <stdio.h>

static uint32_t word_at(const void *address) { return *(const uint32_t *)address; }
static uint32_t block(const uint32_t *blocks, int i) { return blocks[i]; }

int main(void)
{
    _Alignas(8) unsigned char bytes[32] = "0123456789abcdefghijklmnopqrstu";
    const uint32_t *blocks = (const uint32_t *)(bytes + 9);
    uint16_t *cursor;
    cursor = (void *)&bytes[3];
    *cursor++ = 0x4142;
    *cursor += 1;
    *(int64_t *)(bytes + 17) = -2;
    printf("%x %x %x %d\n", word_at(bytes + 1), block(blocks, -1), blocks[2], *(short *)(bytes + 5));
    return 0;
}
