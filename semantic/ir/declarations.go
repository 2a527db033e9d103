package ir

// LeadingDeclarations counts the statements, from the start of list, that are declarations which pass the test,
// or their comments.
func LeadingDeclarations(list []Stmt, test func(*Declare) bool) (count int) {
	for i, s := range list {
		d, declares := s.(*Declare)
		if declares && test(d) || i == count && IsTrailingNote(s) {
			count = i + 1
		} else if !IsNode[*Note](s) {
			break
		}
	}
	return count
}
