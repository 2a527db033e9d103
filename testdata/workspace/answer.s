	.section .rodata
	.globl answer
	.type answer, %object
	.size answer, 4
	.balign 4
answer:	.long 42
	.section .note.GNU-stack, "", %progbits
