package ir

// Absolute takes a signed integer, Float or Double, and gives the same type.
const Absolute BuiltinOp = 255
