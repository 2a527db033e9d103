// Package bindtest tests bindings from the outside, with client programs in each target. It holds only tests.
package bindtest
