package target

import (
	"cmp"
	"fmt"
	"math/bits"
	"strings"
)

// What only C compilers put up with.
const (
	// AtomicObjects: once initialised, an _Atomic object is reached only through atomic Builtins.
	AtomicObjects = endOfCore << iota
	// ImplicitConversions: every conversion has to be spelled, so none is left that changes nothing. An enum is
	// Closed where that is proved.
	ImplicitConversions
	// LenientConstants: no constant operation overflows, divides by zero or shifts too far.
	LenientConstants
	// WrappingTruncation: a floating value becomes a narrow or unsigned integer only by way of a wide signed one.
	WrappingTruncation
	// LongChains: a long chain of tests that each need statements is a flat list, and nests no deeper at each link.
	LongChains
	endOfLenient
)

// String names the features, for the verifier's messages.
func (f Feature) String() string {
	var words []string
	for ; f != 0; f &= f - 1 {
		words = append(words, cmp.Or(names[f&-f], fmt.Sprintf("feature %d", bits.TrailingZeros64(uint64(f)))))
	}
	return strings.Join(words, ", ")
}

var names = map[Feature]string{
	ExactPassing:           "ExactPassing",
	LooseAlignment:         "LooseAlignment",
	AnyAlignment:           "AnyAlignment",
	SeparateResults:        "SeparateResults",
	PlainMemory:            "PlainMemory",
	ResumedFrames:          "ResumedFrames",
	QuadFloats:             "QuadFloats",
	ClearedPadding:         "ClearedPadding",
	EffectsInExpressions:   "EffectsInExpressions",
	BlockExpressions:       "BlockExpressions",
	ConditionalExpressions: "ConditionalExpressions",
	CompoundLiterals:       "CompoundLiterals",
	UncheckedIndexing:      "UncheckedIndexing",
	BitFields:              "BitFields",
	ImplicitPadding:        "ImplicitPadding",
	VariadicDefinitions:    "VariadicDefinitions",
	VariableArrays:         "VariableArrays",
	ComplexNumbers:         "ComplexNumbers",
	OverflowTests:          "OverflowTests",
	UnprototypedCalls:      "UnprototypedCalls",
	AssignableParameters:   "AssignableParameters",
	StaticLocals:           "StaticLocals",
	AggregateValues:        "AggregateValues",
	CleanupAttribute:       "CleanupAttribute",
	FallThrough:            "FallThrough",
	GeneralFor:             "GeneralFor",
	ExclusiveRanges:        "ExclusiveRanges",
	DoWhile:                "DoWhile",
	Goto:                   "Goto",
	JumpsInward:            "JumpsInward",
	ComputedGoto:           "ComputedGoto",
	BlockExits:             "BlockExits",
	OuterExits:             "OuterExits",
	Continue:               "Continue",
	ReturnsTwice:           "ReturnsTwice",
	FallingOffTheEnd:       "FallingOffTheEnd",
	NestedLocals:           "NestedLocals",
	UninitialisedLocals:    "UninitialisedLocals",
	LargeFunctions:         "LargeFunctions",
	CyclicInterfaces:       "CyclicInterfaces",
	LooseTypes:             "LooseTypes",
	UnmarkedHazards:        "UnmarkedHazards",
	Overloading:            "Overloading",
	TypedConstants:         "TypedConstants",
	Preprocessor:           "Preprocessor",
	References:             "References",
	AtomicObjects:          "AtomicObjects",
	ImplicitConversions:    "ImplicitConversions",
	LenientConstants:       "LenientConstants",
	WrappingTruncation:     "WrappingTruncation",
	LongChains:             "LongChains",
}
