package parse

import "xlate/semantic/ir"

// vanishedBefore marks the invocation of an empty function-like macro, such as a disabled trace, that stands in the
// source just before the semicolon of an empty statement. Only a target with a preprocessor has a use for it.
func (c *checker) vanishedBefore(semicolon int32) []ir.Stmt {
	if !c.options.DeclareBeforeUse || c.chunk.system || c.tokens[semicolon].Region >= 0 {
		return nil
	}
	if c.macros.vanished == nil {
		c.macros.vanished = map[int32]int32{}
		for i, r := range c.unit.Regions {
			if r.Parent < 0 && r.Macro != nil && r.Macro.FunctionLike && len(r.Macro.Body) == 0 {
				c.macros.vanished[r.End] = int32(i)
			}
		}
	}
	region, found := c.macros.vanished[semicolon]
	if !found {
		return nil
	}
	use := c.invocation(region)
	return []ir.Stmt{&ir.MacroStmt{StmtInfo: ir.StmtInfo{Pos: use.Pos}, Use: use, SemicolonFollows: true}}
}
