package main

import (
	"runtime"
	"syscall"
)

// hugeBytes is how much of the heap may get huge pages.
const hugeBytes = 1 << 30

// useHugePages spares a run most of its page faults, and its walks of the tree most of their misses in the TLB. Most
// systems give huge pages only on request, which Go's runtime never makes. So this asks for them in one large object
// and drops it untouched; the heap then grows into its place.
func useHugePages() {
	// The runtime would end the process if it were refused the address space.
	trial, err := syscall.Mmap(-1, 0, hugeBytes+hugeBytes/2, syscall.PROT_READ|syscall.PROT_WRITE,
		syscall.MAP_PRIVATE|syscall.MAP_ANON)
	if err != nil || syscall.Munmap(trial) != nil {
		return
	}
	_ = syscall.Madvise(make([]byte, hugeBytes), syscall.MADV_HUGEPAGE) // it is only a hint
	runtime.GC()
}
