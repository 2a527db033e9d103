package ada

import (
	"fmt"

	"xlate/semantic/ir"
	"xlate/semantic/platform"
)

// platformCheck keeps the packages from building where C's types have another layout. These two figures tell the
// known platforms apart.
func (g *project) platformCheck() {
	type key struct{}
	widest := ir.Platform.LongDouble
	if widest == platform.Quad {
		widest = platform.Double // GNAT has no type for it
	}
	g.helper(key{}, g.runtime, "", func(p *printer) {
		p.item.Freezes, p.item.Public = false, true
		p.Raw(fmt.Sprintf("pragma Compile_Time_Error (\n"+
			"   Standard'Address_Size /= %d or Standard.Long_Long_Float'Machine_Mantissa /= %d,\n   %s);",
			8*ir.Platform.WordSize, widest.Precision, quoted(ir.Platform.Refusal())))
	})
}
