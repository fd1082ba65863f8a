package dataset

import (
	"context"
	"fmt"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/feature"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/engine/table"
)

// CurveFile says what a file of curves and their a_p holds.
type CurveFile struct {
	Set
	// From is the checksum of the file that the curves were read from, if they were.
	From string `json:"from_sha256,omitempty"`
	// Traces is feature.Prefix for the first primes, or feature.Window for those from N/25.
	Traces feature.Kind `json:"traces"`
}

// Validate refuses what can be refused before any curve is found.
func (f CurveFile) Validate() error {
	if err := f.Window.Validate(); err != nil {
		return err
	}
	if f.Curves < 0 || f.Curves > MaxCurves {
		return fmt.Errorf("a file holds up to %d curves, not %d", MaxCurves, f.Curves)
	}
	if err := (feature.Spec{Kind: f.Traces, Primes: f.Primes}).Validate(); err != nil || f.Traces == feature.Prefix {
		return err
	}
	_, err := feature.WindowPrimes(f.Window.Max, 1)
	return err
}

// Export returns the file of the given curves. A conductor is text if the window
// passes 2^63. The vector is named "ap" only where it starts at p = 2.
func (f CurveFile) Export(curves []Sampled) Export {
	schema := table.Schema{Vector: "ap", Element: table.Int16, Length: f.Primes}
	if f.Traces == feature.Window {
		schema.Vector, schema.Element = "ap_from_n_over_25", table.Int32
	}
	for _, name := range []string{"a1", "a2", "a3", "a4", "a6", "conductor", "root_number"} {
		column := table.Column{Name: name, Kind: table.Int}
		if name == "conductor" && !f.Window.Max.IsInt64() {
			column.Kind, column.Width = table.Text, len(f.Window.Max.String())
		}
		schema.Columns = append(schema.Columns, column)
	}
	schema.Columns, f.Curves = append(schema.Columns, partColumn), len(curves)
	return Export{f, len(curves), schema, func(ctx context.Context, first, end int) ([]table.Record, error) {
		return f.records(ctx, curves[first:end])
	}}
}

func (f CurveFile) records(ctx context.Context, curves []Sampled) ([]table.Record, error) {
	examples, err := ExamplesOf(curves)
	if err != nil {
		return nil, err
	}
	bound := uint64(keyBound)
	if f.Traces == feature.Prefix {
		bound = max(bound, integer.NthPrime(f.Primes))
	}
	ls, err := Prefetch(ctx, examples, UpTo(bound))
	if err != nil {
		return nil, err
	}
	records := make([]table.Record, len(curves))
	for i, curve := range curves {
		key, err := Key(ctx, ls[i])
		if err != nil {
			return nil, err
		}
		var conductor any = curve.Conductor.Int64()
		if !f.Window.Max.IsInt64() {
			conductor = curve.Conductor.String()
		}
		a := curve.AInvariants
		records[i].Scalars = []any{a[0], a[1], a[2], a[3], a[4], conductor, curve.RootNumber, PartOf(key).String()}
		if records[i].Ints, err = f.traces(ctx, ls[i]); err != nil {
			return nil, err
		}
	}
	return records, nil
}

func (f CurveFile) traces(ctx context.Context, l *arith.LFunction) ([]int32, error) {
	if f.Traces == feature.Prefix {
		return l.Traces(ctx, integer.NthPrime(f.Primes))
	}
	primes, err := feature.WindowPrimes(l.Conductor(), f.Primes)
	if err != nil {
		return nil, err
	}
	return l.TracesAt(ctx, primes)
}

// Export returns the file of the band's curves with their bins.
func (b Band) Export(bins int) (Export, error) {
	spec := feature.Spec{Kind: feature.Bins, Bins: bins}
	if err := spec.Validate(); err != nil {
		return Export{}, err
	}
	examples, err := b.Examples()
	if err != nil {
		return Export{}, err
	}
	equations, width := make([]string, len(examples)), 1
	for i, example := range examples {
		var curve fmt.Stringer = example.L.Elliptic()
		if b.Degree == 4 {
			curve = example.L.Genus2()
		}
		equations[i] = curve.String()
		width = max(width, len(equations[i]))
	}
	schema := table.Schema{Vector: "bins", Element: table.Float32, Length: bins, Columns: []table.Column{
		{Name: "curve", Kind: table.Text, Width: width}, {Name: "conductor", Kind: table.Int},
		{Name: "root_number", Kind: table.Int}, {Name: "rank", Kind: table.Int}, partColumn,
	}}
	var character []any
	if b.Degree == 3 {
		schema.Columns, character = append(schema.Columns, table.Column{Name: "character", Kind: table.Int}), []any{PaperCharacter}
	}
	source, labels := b.Origin()
	contents := map[string]any{"degree": b.Degree, "conductor_above": b.Above, "max_conductor": b.Max, "bins": bins, "source": source, "labels": labels}
	return Export{contents, len(examples), schema, func(ctx context.Context, first, end int) ([]table.Record, error) {
		t, err := Tabulate(ctx, spec, examples[first:end])
		if err != nil {
			return nil, err
		}
		records := make([]table.Record, end-first)
		for i, example := range examples[first:end] {
			scalars := []any{equations[first+i], example.L.Conductor().Int64(), example.RootNumber, example.Rank, PartOf(t.Keys[i]).String()}
			records[i] = table.Record{Scalars: append(scalars, character...), Floats: t.Row(i)}
		}
		return records, nil
	}}, nil
}
