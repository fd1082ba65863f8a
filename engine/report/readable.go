package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rootnum/rootnum/engine/input"
	"github.com/rootnum/rootnum/engine/predict"
	"github.com/rootnum/rootnum/engine/problem"
	"github.com/rootnum/rootnum/engine/store"
	"github.com/rootnum/rootnum/engine/table"
)

// ReadableSchema is the form of an answer for a person at a terminal.
func ReadableSchema() table.Schema {
	return table.Schema{Columns: table.TextColumns("curve", "conductor", "root number", "rank", "Mestre-Nagao", "models and notes")}
}

// ReadableRecord lays out a row's answer, or else its failure, under ReadableSchema.
func ReadableRecord(row *input.Row, a *predict.Answer, failure *problem.Problem) table.Record {
	name, _ := idText(row.ID).(string)
	name = cmp.Or(name, shortened(row.Curve), "L-function")
	if failure != nil {
		return table.Record{Scalars: []any{name, nil, nil, nil, nil, errorText(row, failure)}}
	}
	notes := slices.Concat(predictionTexts(a), sumTexts(a))
	if reason := reasonText(a); reason != "" {
		notes = append(notes, reason)
	}
	return table.Record{Scalars: []any{
		name, cmp.Or(shortened(conductorText(a.Conductor)), "unknown"),
		verdictText(store.RootNumber, &a.RootNumber), verdictText(store.Rank, &a.Rank),
		fmt.Sprintf("%d (sum %.2f)", a.MestreNagao.Rank, a.MestreNagao.Sum), strings.Join(notes, "; "),
	}}
}

func shortened(text string) string {
	const width = 48
	if runes := []rune(text); len(runes) > width {
		return string(runes[:width-3]) + "..."
	}
	return text
}
