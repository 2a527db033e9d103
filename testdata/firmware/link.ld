ENTRY(on_reset)
SECTIONS {
    .text 0 : { KEEP(*(.vectors)) *(.text*) *(.rodata*) *(.data*) }
    .bss 0x20000000 : { bss_start = .; *(.bss*) . = ALIGN(4); bss_end = .; }
    stack_top = 0x20004000;
    /DISCARD/ : { *(.ARM.exidx*) *(.ARM.extab*) }
}
