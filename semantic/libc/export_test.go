package libc

// Table is the table, for the tests that compare it with the system's headers.
var Table = table
