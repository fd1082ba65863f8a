package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rootnum/rootnum/engine/input"
	"github.com/rootnum/rootnum/engine/predict"
	"github.com/rootnum/rootnum/engine/problem"
	"github.com/rootnum/rootnum/engine/store"
	"github.com/rootnum/rootnum/engine/table"
)

// answerSchema is the CSV form of an answer.
func answerSchema() table.Schema {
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
	}}
}

func answerRecord(row *input.Row, a *predict.Answer, failure *problem.Problem) table.Record {
	cells := append(make([]any, 0, 18), idText(row.ID), orNil(row.Curve))
	if failure != nil {
		cells = cells[:cap(cells)]
		cells[len(cells)-1] = errorText(row, failure)
		return table.Record{Scalars: cells}
	}
	var minimal any
	if a.MinimalModel != nil {
		minimal = "[" + strings.Join(a.MinimalModel, ",") + "]"
	}
	cells = append(cells, orNil(a.Character), a.Degree, orNil(conductorText(a.Conductor)), minimal)
	for _, v := range []*predict.Verdict{&a.RootNumber, &a.Rank} {
		if v.Value == nil {
			cells = append(cells, nil, string(v.Basis), nil)
		} else {
			cells = append(cells, *v.Value, string(v.Basis), orNil(v.Probability))
		}
	}
	return table.Record{Scalars: append(cells, a.MestreNagao.Sum, a.MestreNagao.Rank,
		strings.Join(sumTexts(a), "; "), strings.Join(predictionTexts(a), "; "), reasonText(a), nil)}
}

// readableSchema is the form of an answer for a person at a terminal.
func readableSchema() table.Schema {
	return table.Schema{Columns: textColumns("curve", "conductor", "root number", "rank", "Mestre-Nagao", "models and notes")}
}

func readableRecord(row *input.Row, a *predict.Answer, failure *problem.Problem) table.Record {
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

func conductorText(n *store.Integer) string {
	if n == nil {
		return ""
	}
	return n.Big().String()
}

func valueText(task store.Task, value *int) string {
	switch {
	case value == nil:
		return "unknown"
	case task == store.RootNumber && *value > 0:
		return "+1"
	}
	return strconv.Itoa(*value)
}

// percent rounds down, so that no prediction reads as certain.
func percent(probability float64) string {
	return strconv.FormatFloat(float64(min(int(probability*1000), 999))/10, 'f', 1, 64) + "%"
}

func verdictText(task store.Task, v *predict.Verdict) string {
	text := valueText(task, v.Value)
	switch v.Basis {
	case predict.Unknown:
		return text
	case predict.Predicted:
		return text + " predicted, " + percent(v.Probability)
	}
	return text + " " + string(v.Basis)
}

func predictionTexts(a *predict.Answer) (texts []string) {
	for _, p := range a.Predictions {
		text := p.Model + ": " + valueText(p.Task, p.Value)
		if p.OrMore {
			text += " or more"
		}
		if p.Value != nil {
			text += " (" + percent(float64(slices.Max(p.Probabilities))) + ")"
		}
		if !p.InRange {
			text += " out of range"
		}
		texts = append(texts, text)
	}
	return texts
}

func sumTexts(a *predict.Answer) (texts []string) {
	for _, sum := range a.Sums {
		switch {
		case sum.Value == nil:
			texts = append(texts, sum.Name+": "+sum.Reason)
		case sum.RankAtMost != nil:
			texts = append(texts, fmt.Sprintf("%s: %.6g (rank at most %d under %s)", sum.Name, *sum.Value, *sum.RankAtMost, sum.ConditionalOn))
		default:
			texts = append(texts, fmt.Sprintf("%s: %.6g", sum.Name, *sum.Value))
		}
	}
	return texts
}

// reasonText says why the root number, or else the rank, is unknown.
func reasonText(a *predict.Answer) string { return cmp.Or(a.RootNumber.Reason, a.Rank.Reason) }
