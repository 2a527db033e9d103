package main

import (
	"math"
	"os"
	"runtime"
	"strings"
	"syscall"
)

// hugeBytes is how much of the heap may get huge pages.
const hugeBytes = min(3<<30, math.MaxInt/4)

// useHugePages spares a run most of its page faults, and its walks of the tree most of their misses in the TLB. Most
// systems give huge pages only on request, which Go's runtime never makes. So this asks for them in one large object
// and drops it untouched; the heap then grows into its place.
func useHugePages() {
	const strictAccounting = "2" // untouched memory would be denied to other processes
	if !isSetTo("/sys/kernel/mm/transparent_hugepage/enabled", "[madvise]") ||
		isSetTo("/proc/sys/vm/overcommit_memory", strictAccounting) {
		return
	}
	// The runtime would end the process if it were refused the address space.
	trial, err := syscall.Mmap(-1, 0, hugeBytes+hugeBytes/4, syscall.PROT_READ|syscall.PROT_WRITE,
		syscall.MAP_PRIVATE|syscall.MAP_ANON)
	if err != nil || syscall.Munmap(trial) != nil {
		return
	}
	_ = syscall.Madvise(make([]byte, hugeBytes), syscall.MADV_HUGEPAGE) // it is only a hint
	runtime.GC()
}

// isSetTo tells whether a file of the kernel's holds a value.
func isSetTo(path, value string) bool {
	text, err := os.ReadFile(path)
	return err == nil && strings.Contains(string(text), value)
}
