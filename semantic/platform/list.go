package platform

// List describes va_list. Without Fields it is a char pointer to the next argument.
type List struct {
	Tag     string
	IsArray bool // va_list is an array of one record, not the record itself
	Fields  []ListField
	Stack   int    // the field that points to the next argument on the stack
	Banks   []Bank // by Class; none where every argument is read from the stack
	// Exhausts says that once an argument has found too few registers of a bank, no later one gets any.
	Exhausts bool
}

// ListField is a member of the record behind va_list.
type ListField struct {
	Name string
	Type ListFieldType
}

// ListFieldType is the C type of a ListField.
type ListFieldType uint8

// The types: void *, int and unsigned.
const (
	Address ListFieldType = iota
	SignedCursor
	UnsignedCursor
)

// Bank is the saved argument registers of one Class. The next lies at the address in the field Base plus the
// number in the field Cursor, which grows by Step for each until it reaches End.
type Bank struct {
	Cursor, Base int
	End, Step    int64
	Registers    int
}
