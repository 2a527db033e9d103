package target

// Streams says what a language's own statements can do with C's standard streams. They share the buffers of the C
// library, so they mix freely with its functions.
type Streams struct {
	// Errors says that they can write to standard error, in one piece as fprintf does.
	Errors bool
	// AtOnce says that a Print evaluates all its values first, and that no other thread's output can come into it.
	AtOnce bool
	// Flushes says that the target has ir.FlushOutput and ir.FlushErrors.
	Flushes bool
}
