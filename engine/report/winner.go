package report

import (
	"fmt"
	"slices"

	"github.com/rootnum/rootnum/engine/input"
	"github.com/rootnum/rootnum/engine/predict"
	"github.com/rootnum/rootnum/engine/problem"
	"github.com/rootnum/rootnum/engine/search"
	"github.com/rootnum/rootnum/engine/table"
)

// WinnerTable lays out the best fibres of a search.
type WinnerTable struct {
	// Certified adds each fibre's answer, and Readable is for a person at a terminal.
	Certified, Readable bool
	// Learned shows that person the merit too, since the sum does not explain the order.
	Learned bool
}

// Schema returns the table's columns.
func (w WinnerTable) Schema() table.Schema {
	first := table.TextColumns("t", "sum")
	if w.Learned {
		first = table.TextColumns("t", "sum", "merit")
	}
	if w.Readable && w.Certified {
		return table.Schema{Columns: slices.Concat(first, ReadableSchema().Columns[1:])}
	} else if w.Readable {
		return table.Schema{Columns: slices.Concat(first, table.TextColumns("curve"))}
	}
	rest := table.TextColumns("t", "curve")
	if w.Certified {
		rest = AnswerSchema().Columns
	}
	return table.Schema{Columns: append([]table.Column{{Name: "merit", Kind: table.Float}, {Name: "sum", Kind: table.Float}}, rest...)}
}

// Record lays out one fibre, with its answer or else its failure.
func (w WinnerTable) Record(winner search.Winner, row *input.Row, a *predict.Answer, failure *problem.Problem) table.Record {
	cells, rest := []any{winner.Merit, winner.Sum}, []any{winner.T, winner.Curve}
	if w.Readable {
		cells, rest = []any{winner.T, fmt.Sprintf("%.4f", winner.Sum)}, []any{shortened(winner.Curve)}
		if w.Learned {
			cells = append(cells, fmt.Sprintf("%.4f", winner.Merit))
		}
	}
	if w.Certified && w.Readable {
		rest = ReadableRecord(row, a, failure).Scalars[1:]
	} else if w.Certified {
		rest = AnswerRecord(row, a, failure).Scalars
	}
	return table.Record{Scalars: append(cells, rest...)}
}
