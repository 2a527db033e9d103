package cpp

// The limits lie far above real code. They turn runaway input into a prompt refusal.
const (
	maxFileBytes     = 64 << 20
	maxTokens        = 8_000_000  // in one file, and in one unit with its macro uses
	maxExpansion     = 2_000_000  // tokens handled for one outermost invocation
	maxWork          = 60_000_000 // tokens handled in one unit
	maxMadeText      = 64 << 20   // bytes made by # and ## in one unit
	maxIncludeDepth  = 200
	maxIncludes      = 200_000
	maxNesting       = 1000 // invocations inside arguments, and operators inside an #if
	maxErrorsPerUnit = 100
)
