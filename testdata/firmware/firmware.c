/* Firmware for a Cortex-M4: an interrupt table, and a device whose registers have every width. */
#include <stddef.h>
#include <stdint.h>

#ifndef DEVICE_ADDRESS
#define DEVICE_ADDRESS 0x40018000u
#endif

typedef struct {
    volatile uint32_t control;
    const volatile uint32_t status;
    volatile uint16_t count;
    volatile uint8_t flags;
    uint8_t reserved;
    volatile uint32_t data[4];
    union {
        volatile uint32_t word;
        struct {
            volatile uint32_t enable : 1, mode : 3, : 4, divider : 8;
        } bits;
    } clock;
    volatile struct {
        uint32_t ready : 1, : 7, level : 8;
        int32_t trim : 5;
        uint32_t : 11;
    } power;
} device;

#define DEVICE ((device *)DEVICE_ADDRESS)
#define REGISTER(offset) (*(volatile uint32_t *)(DEVICE_ADDRESS + (offset)))
#define PENDING (*(volatile uint32_t *)0xE000E200u)
#define ENABLED (*(volatile uint32_t *)0xE000E100u)
#define RESET_REQUEST (*(volatile uint32_t *)0xE000ED0Cu)

enum phase { IDLE, SENDING };
struct job { enum phase phase; uint8_t length; };

static const uint8_t message[] = { 3, 1, 4, 1, 5 };
static volatile uint32_t ticks;

static void send(device *d, const uint8_t *bytes, size_t count)
{
    while (d->status & 0x80)
        continue;
    for (size_t i = 0; i < count; i++)
        d->data[i % 4] = bytes[i];
}

void exercise(void)
{
    DEVICE->control = 1;
    DEVICE->control = 1;
    DEVICE->control |= 4;
    DEVICE->count++;
    DEVICE->flags = (uint8_t)DEVICE->status;
    (void)DEVICE->status;
    REGISTER(0x40) = REGISTER(0x44) >> 24;
    REGISTER(0x48) = (REGISTER(0x4c) & 0xff) ? 1 : sizeof(struct job);
    DEVICE->clock.bits.mode = 5;
    DEVICE->clock.bits.divider = 9;
    DEVICE->flags = DEVICE->clock.bits.enable;
    DEVICE->power.level = 200;
    DEVICE->power.trim -= 3;
    DEVICE->count = DEVICE->power.trim + 1;
    send(DEVICE, message, sizeof message);
}

#ifdef __arm__
extern uint32_t stack_top, bss_start, bss_end;

int main(void)
{
    exercise();
    ENABLED = 1;
    PENDING = 1;
    while (ticks == 0)
        continue;
    RESET_REQUEST = 0x05FA0004;
    return 0;
}

void on_reset(void)
{
    for (volatile uint32_t *p = &bss_start; p < &bss_end; p++)
        *p = 0;
    main();
    for (;;)
        continue;
}

void unexpected(void)
{
    for (;;)
        continue;
}

void on_fault(void) __attribute__((weak, alias("unexpected")));

__attribute__((interrupt, section(".text.handlers"))) static void on_device(void)
{
    DEVICE->count = ++ticks;
}

__attribute__((used, section(".vectors"))) static void (*const vectors[17])(void) = {
    (void (*)(void))&stack_top, on_reset, on_fault, on_fault, [16] = on_device,
};
#endif
