package report

import (
	"strings"

	"github.com/rootnum/rootnum/engine/input"
	"github.com/rootnum/rootnum/engine/predict"
	"github.com/rootnum/rootnum/engine/problem"
	"github.com/rootnum/rootnum/engine/table"
)

// A column takes its cell from the row, which a failure has too, or else from the answer.
type column struct {
	table.Column
	ofRow    func(*input.Row, *problem.Problem) any
	ofAnswer func(*answer) any
}

type answer = predict.Answer

func rowText(name string, cell func(*input.Row, *problem.Problem) any) column {
	return column{Column: table.Column{Name: name, Kind: table.Text}, ofRow: cell}
}

func cell(name string, kind table.Kind, value func(*answer) any) column {
	return column{Column: table.Column{Name: name, Kind: kind}, ofAnswer: value}
}

// answerColumns only grow at the end, for programs that count them.
var answerColumns = []column{
	rowText("id", func(row *input.Row, _ *problem.Problem) any { return idText(row.ID) }),
	rowText("curve", func(row *input.Row, _ *problem.Problem) any { return orNil(row.Curve) }),
	cell("character", table.Int, func(a *answer) any { return orNil(a.Character) }),
	cell("degree", table.Int, func(a *answer) any { return a.Degree }),
	cell("conductor", table.Text, func(a *answer) any { return orNil(integerText(a.Conductor)) }),
	cell("minimal_model", table.Text, func(a *answer) any { return listText(a.MinimalModel) }),
	cell("root_number", table.Int, func(a *answer) any { return valueOrNil(a.RootNumber.Value) }),
	cell("root_number_basis", table.Text, func(a *answer) any { return string(a.RootNumber.Basis) }),
	cell("root_number_probability", table.Float, func(a *answer) any { return probabilityOf(&a.RootNumber) }),
	cell("rank", table.Int, func(a *answer) any { return valueOrNil(a.Rank.Value) }),
	cell("rank_basis", table.Text, func(a *answer) any { return string(a.Rank.Basis) }),
	cell("rank_probability", table.Float, func(a *answer) any { return probabilityOf(&a.Rank.Verdict) }),
	cell("mestre_nagao_sum", table.Float, func(a *answer) any { return a.MestreNagao.Sum }),
	cell("mestre_nagao_rank", table.Int, func(a *answer) any { return a.MestreNagao.Rank }),
	cell("sums", table.Text, func(a *answer) any { return strings.Join(sumTexts(a), "; ") }),
	cell("predictions", table.Text, func(a *answer) any { return strings.Join(predictionTexts(a), "; ") }),
	cell("reason", table.Text, func(a *answer) any { return reasonText(a) }),
	rowText("error", errorText),
	rowText("t", func(row *input.Row, _ *problem.Problem) any { return orNil(row.T) }),
	cell("conductor_basis", table.Text, func(a *answer) any { return string(a.ConductorBasis) }),
	cell("rank_at_least", table.Int, func(a *answer) any { return a.Rank.AtLeast }),
	cell("rank_at_most", table.Int, func(a *answer) any { return valueOrNil(a.Rank.AtMost) }),
	cell("rank_assumes", table.Text, func(a *answer) any { return orNil(strings.Join(a.Rank.Assumes, " ")) }),
	cell("points", table.Text, func(a *answer) any { return orNil(pointsText(a.Rank.Points)) }),
	cell("to_settle", table.Text, func(a *answer) any { return orNil(a.Rank.ToSettle) }),
	cell("leading_coefficient", table.Float, func(a *answer) any { return orNil(a.Rank.LeadingCoefficient) }),
	cell("torsion", table.Text, func(a *answer) any { return orNil(torsionText(a.Torsion)) }),
	cell("period", table.Float, func(a *answer) any { return orNil(a.Period) }),
	cell("tamagawa_product", table.Text, func(a *answer) any { return orNil(integerText(a.TamagawaProduct)) }),
	cell("regulator", table.Float, func(a *answer) any { return orNil(a.Regulator) }),
	cell("analytic_sha", table.Text, func(a *answer) any { return orNil(integerText(a.AnalyticSha)) }),
	cell("conductor_part", table.Text, func(a *answer) any { return orNil(integerText(a.ConductorPart)) }),
	{Column: TwistColumn, ofRow: func(row *input.Row, _ *problem.Problem) any { return TwistCell(row) }},
}

// AnswerSchema is the form of an answer in a file.
func AnswerSchema() (schema table.Schema) {
	for _, c := range answerColumns {
		schema.Columns = append(schema.Columns, c.Column)
	}
	return schema
}

// AnswerRecord lays out a row's answer, or else its failure, under AnswerSchema.
func AnswerRecord(row *input.Row, a *predict.Answer, failure *problem.Problem) table.Record {
	cells := make([]any, len(answerColumns))
	for i, c := range answerColumns {
		if c.ofRow != nil {
			cells[i] = c.ofRow(row, failure)
		} else if failure == nil {
			cells[i] = c.ofAnswer(a)
		}
	}
	return table.Record{Scalars: cells}
}

func valueOrNil(value *int) any {
	if value == nil {
		return nil
	}
	return *value
}

func probabilityOf(v *predict.Verdict) any {
	if v.Value == nil {
		return nil
	}
	return orNil(v.Probability)
}

func listText(entries []string) any {
	if entries == nil {
		return nil
	}
	return "[" + strings.Join(entries, ",") + "]"
}
