package dataset

import (
	"context"
	"fmt"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/feature"
	"github.com/rootnum/rootnum/engine/store"
	"github.com/rootnum/rootnum/internal/parallel"
	"github.com/rootnum/rootnum/trainer/nn"
)

// tableChunk is how many L-functions have their a_p in memory at once.
const tableChunk = 2048

// Table holds the features, label and key of each of a list of examples. It
// serves any task.
type Table struct {
	Width    int
	Features []float32
	Labels   []Label
	Keys     []uint64
}

// Tabulate computes the features of the examples, on all cores.
func Tabulate(ctx context.Context, spec feature.Spec, examples []Example) (*Table, error) {
	count, width := len(examples), spec.Size()
	t := &Table{width, make([]float32, count*width), make([]Label, count), make([]uint64, count)}
	for first := 0; first < count; first += tableChunk {
		chunk := examples[first:min(first+tableChunk, count)]
		ls, err := Prefetch(ctx, chunk, func(l *arith.LFunction) uint64 { return max(spec.MaxPrime(l), keyBound) })
		if err != nil {
			return nil, err
		}
		err = parallel.For(ctx, len(chunk), func(i int) error {
			row := first + i
			features, err := spec.Compute(ctx, ls[i], feature.Given{RootNumber: chunk[i].RootNumber})
			if err != nil {
				return fmt.Errorf("the L-function of conductor %v: %w", ls[i].Conductor(), err)
			}
			copy(t.Row(row), features)
			t.Labels[row] = chunk[i].Label
			t.Keys[row], err = Key(ctx, ls[i])
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return t, nil
}

// Row returns the features of row i in place.
func (t *Table) Row(i int) []float32 { return t.Features[i*t.Width : (i+1)*t.Width] }

// Append adds a copy of a row.
func (t *Table) Append(features []float32, label Label, key uint64) {
	t.Features, t.Labels, t.Keys = append(t.Features, features...), append(t.Labels, label), append(t.Keys, key)
}

// Extend adds all the rows of a table of the same width.
func (t *Table) Extend(other *Table) {
	t.Features = append(t.Features, other.Features...)
	t.Labels, t.Keys = append(t.Labels, other.Labels...), append(t.Keys, other.Keys...)
}

// Rows returns, with their keys, the rows that fall in one of the card's classes.
// Each has only its last features, as many as the card's spec gives.
func (t *Table) Rows(card *store.Card) (nn.Rows, []uint64) {
	rows := tableRows{table: t, width: card.Feature.Size()}
	var keys []uint64
	for i, label := range t.Labels {
		if class := label.Class(card); class >= 0 {
			rows.kept, keys = append(rows.kept, keptRow{i, class}), append(keys, t.Keys[i])
		}
	}
	return rows, keys
}

type keptRow struct{ index, class int }

type tableRows struct {
	table *Table
	width int
	kept  []keptRow
}

func (r tableRows) Len() int   { return len(r.kept) }
func (r tableRows) Width() int { return r.width }

func (r tableRows) Read(i int, features []float32) int {
	copy(features, r.table.Row(r.kept[i].index)[r.table.Width-r.width:])
	return r.kept[i].class
}
