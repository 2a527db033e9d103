/* Volatile objects that lie off their type's alignment, in packed records. */
#include <stdint.h>
#include <stdio.h>

struct pair { int64_t low, high; };

struct __attribute__((packed)) frame {
    char tag;
    volatile int64_t stamp;
    volatile uint16_t samples[3];
    volatile double level;
    const char *volatile name;
    volatile struct pair range;
};

struct __attribute__((packed)) plain { char tag; uint64_t count; };

static struct frame frames[3];
static volatile struct plain counters[3];

static int64_t tick(struct frame *f) {
    f->stamp += 5000000000;
    f->samples[1]++;
    f->level = f->level / 2 + 1;
    return f->stamp;
}

int main(void) {
    for (int i = 0; i < 3; i++) {
        struct pair range = {i, i + 7};
        frames[i].stamp = i;
        frames[i].name = "frame";
        frames[i].range = range;
        counters[i].count = tick(&frames[i]);
        counters[i].count ^= 3;
    }
    for (int i = 0; i < 3; i++) {
        struct pair range = frames[i].range;
        printf("%s %lld %d %g", frames[i].name, (long long)frames[i].stamp, frames[i].samples[1], frames[i].level);
        printf(" %lld %lld %llu\n", (long long)range.high, (long long)frames[i].range.low,
               (unsigned long long)counters[i].count);
    }
    return 0;
}
