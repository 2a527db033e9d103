package ir

// HasSeveralExtraArguments tells whether what stands for a variadic macro's "..." is more than one expression.
func (use *Invocation) HasSeveralExtraArguments() bool {
	if !use.Macro.Variadic || len(use.Args) == 0 {
		return false
	}
	extra := use.Args[len(use.Args)-1]
	return extra.Aligned < extra.Substituted && extra.Text != ""
}
