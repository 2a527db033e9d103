package main

import "runtime/debug"

// ballastBytes is how much more the heap must grow before each collection. Most runs then collect only a few times.
const ballastBytes = 192 << 20

// prepareHeap tunes the heap for one short run. It gives a ballast to keep alive, which is never touched and so takes
// no memory.
func prepareHeap() []byte {
	percent := debug.SetGCPercent(-1)
	defer debug.SetGCPercent(percent)
	ballast := make([]byte, ballastBytes)
	useHugePages()
	return ballast
}
