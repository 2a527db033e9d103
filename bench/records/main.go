// Command records writes own.c and peer.c, a random program that passes records between the two, into the current
// folder. `measure records` runs it.
package main

import (
	"errors"
	"flag"
	"log"
	"os"

	"xlate/internal/difftest/records"
)

func main() {
	var o records.Options
	flag.Uint64Var(&o.Seed, "seed", 1, "which program")
	flag.IntVar(&o.Shapes, "shapes", 20, "how many types of record")
	flag.IntVar(&o.Scalars, "scalars", 11, "the most that stand before a record in a call")
	flag.BoolVar(&o.LongDouble, "long-double", false, "use long double")
	flag.BoolVar(&o.Int128, "int128", false, "use __int128")
	flag.BoolVar(&o.Mixed, "mixed", false, "put an integer in every record")
	flag.Parse()
	own, peer := records.Generate(o)
	err := errors.Join(os.WriteFile("own.c", []byte(own), 0o600), os.WriteFile("peer.c", []byte(peer), 0o600))
	if err != nil {
		log.Fatal(err)
	}
}
