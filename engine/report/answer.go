package report

import (
	"slices"
	"strings"

	"github.com/rootnum/rootnum/engine/input"
	"github.com/rootnum/rootnum/engine/predict"
	"github.com/rootnum/rootnum/engine/problem"
	"github.com/rootnum/rootnum/engine/table"
)

// AnswerSchema is the form of an answer in a file.
func AnswerSchema() table.Schema {
	return table.Schema{Columns: []table.Column{
		{Name: "id", Kind: table.Text},
		{Name: "curve", Kind: table.Text},
		{Name: "character", Kind: table.Int},
		{Name: "degree", Kind: table.Int},
		{Name: "conductor", Kind: table.Text},
		{Name: "minimal_model", Kind: table.Text},
		{Name: "root_number", Kind: table.Int},
		{Name: "root_number_basis", Kind: table.Text},
		{Name: "root_number_probability", Kind: table.Float},
		{Name: "rank", Kind: table.Int},
		{Name: "rank_basis", Kind: table.Text},
		{Name: "rank_probability", Kind: table.Float},
		{Name: "mestre_nagao_sum", Kind: table.Float},
		{Name: "mestre_nagao_rank", Kind: table.Int},
		{Name: "sums", Kind: table.Text},
		{Name: "predictions", Kind: table.Text},
		{Name: "reason", Kind: table.Text},
		{Name: "error", Kind: table.Text},
		// New columns go last, for programs that count them.
		{Name: "conductor_basis", Kind: table.Text},
		{Name: "rank_at_least", Kind: table.Int},
		{Name: "rank_at_most", Kind: table.Int},
		{Name: "rank_assumes", Kind: table.Text},
		{Name: "t", Kind: table.Text},
	}}
}

var (
	answerColumns = len(AnswerSchema().Columns)
	errorColumn   = slices.Index(AnswerSchema().Columns, table.Column{Name: "error"})
	tColumn       = slices.Index(AnswerSchema().Columns, table.Column{Name: "t"})
)

// AnswerRecord lays out a row's answer, or else its failure, under AnswerSchema.
func AnswerRecord(row *input.Row, a *predict.Answer, failure *problem.Problem) table.Record {
	cells := append(make([]any, 0, answerColumns), idText(row.ID), orNil(row.Curve))
	if failure != nil {
		cells = cells[:cap(cells)]
		cells[errorColumn], cells[tColumn] = errorText(row, failure), orNil(row.T)
		return table.Record{Scalars: cells}
	}
	var minimal any
	if a.MinimalModel != nil {
		minimal = "[" + strings.Join(a.MinimalModel, ",") + "]"
	}
	cells = append(cells, orNil(a.Character), a.Degree, orNil(conductorText(a.Conductor)), minimal)
	for _, v := range []*predict.Verdict{&a.RootNumber, &a.Rank.Verdict} {
		if v.Value == nil {
			cells = append(cells, nil, string(v.Basis), nil)
		} else {
			cells = append(cells, *v.Value, string(v.Basis), orNil(v.Probability))
		}
	}
	var atMost any
	if a.Rank.AtMost != nil {
		atMost = *a.Rank.AtMost
	}
	return table.Record{Scalars: append(cells, a.MestreNagao.Sum, a.MestreNagao.Rank,
		strings.Join(sumTexts(a), "; "), strings.Join(predictionTexts(a), "; "), reasonText(a), nil,
		string(a.ConductorBasis), a.Rank.AtLeast, atMost, orNil(strings.Join(a.Rank.Assumes, " ")), orNil(a.T))}
}
