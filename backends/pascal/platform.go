package pascal

import (
	"xlate/semantic/ir"
	"xlate/semantic/platform"
)

// processors holds the symbol that the compiler defines for each architecture.
var processors = [...]string{
	platform.X8664: "cpux86_64", platform.AArch64: "cpuaarch64", platform.I686: "cpui386", platform.ARMHF: "cpuarm",
}

// platformCheck keeps the units from building where C's types have another layout.
func platformCheck() string {
	return "{$if not (defined(" + processors[ir.Platform.Arch] + ") and defined(linux))}\n" +
		"  {$fatal " + ir.Platform.Refusal() + "}\n{$endif}\n"
}
