package murmuration

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"slices"
	"sync"
)

//go:generate go run ../.. reproduce murmurations --out references.json

//go:embed references.json
var references []byte

// Format is the version of a Table's JSON.
const Format = 1

// Table is the data of the paper's Figure 2.
type Table struct {
	Format     int         `json:"format"`
	References []Reference `json:"references"`
}

// Reference is the average of the paper's bins over its data of one degree, for
// each root number.
type Reference struct {
	Degree       int     `json:"degree"`
	MaxConductor int64   `json:"max_conductor"`
	Source       string  `json:"source"`
	Plus         Average `json:"plus"`
	Minus        Average `json:"minus"`
}

var embedded = sync.OnceValues(func() (table Table, err error) {
	if err = json.Unmarshal(references, &table); err == nil && table.Format != Format {
		err = fmt.Errorf("the murmuration averages have format %d, not %d", table.Format, Format)
	}
	return table, err
})

// OfDegree returns the embedded reference for a degree, or nil if there is none.
// It is read-only.
func OfDegree(degree int) (*Reference, error) {
	table, err := embedded()
	if i := slices.IndexFunc(table.References, func(r Reference) bool { return r.Degree == degree }); err == nil && i >= 0 {
		return &table.References[i], nil
	}
	return nil, err
}
