package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rootnum/rootnum/arith"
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
	if row.T != "" {
		name = strings.TrimSpace(name + " t = " + shortened(row.T))
	}
	name = qualified(cmp.Or(name, shortened(row.Curve), "L-function"), row, a)
	if failure != nil {
		return table.Record{Scalars: []any{name, nil, nil, nil, nil, errorText(row, failure)}}
	}
	notes := slices.Concat(twistTexts(a), evidenceTexts(a), predictionTexts(a), sumTexts(a))
	if reason := reasonText(a); reason != "" {
		notes = append(notes, reason)
	}
	return table.Record{Scalars: []any{
		name, readableConductor(a),
		verdictText(store.RootNumber, &a.RootNumber), rankText(&a.Rank),
		fmt.Sprintf("%d (sum %.2f)", a.MestreNagao.Rank, a.MestreNagao.Sum), strings.Join(notes, "; "),
	}}
}

// readableConductor names the basis only where the conductor is not simply exact.
func readableConductor(a *predict.Answer) string {
	text := shortened(integerText(a.Conductor))
	switch {
	case a.ConductorPart != nil:
		return "a multiple of " + shortened(integerText(a.ConductorPart))
	case a.Conductor == nil:
		return "unknown"
	case a.ConductorBasis == arith.Exact:
		return text
	case a.ConductorBasis == arith.Unknown:
		return text + " as given"
	}
	return text + " " + string(a.ConductorBasis)
}

// rankText adds to the verdict what is established, and what that assumes.
func rankText(r *predict.Rank) string {
	var known []string
	switch {
	case r.AtMost != nil && *r.AtMost > r.AtLeast:
		known = append(known, fmt.Sprintf("%d to %d", r.AtLeast, *r.AtMost))
	case r.AtMost == nil && r.AtLeast > 0:
		known = append(known, fmt.Sprintf("at least %d", r.AtLeast))
	}
	if len(r.Assumes) > 0 {
		known = append(known, "under "+strings.Join(r.Assumes, ", "))
	}
	text := verdictText(store.Rank, &r.Verdict)
	if known != nil {
		text += " (" + strings.Join(known, " ") + ")"
	}
	return text
}

func evidenceTexts(a *predict.Answer) (texts []string) {
	if a.Degree == 4 && a.Bad != nil {
		texts = append(texts, "local data "+localText(a.Bad))
	}
	if points := pointsText(a.Rank.Points); points != "" {
		texts = append(texts, "points "+points)
	}
	if sha := integerText(a.AnalyticSha); sha != "" && (sha != "1" || a.Twist != 0) {
		texts = append(texts, "analytic Sha "+sha)
	}
	if a.Rank.ToSettle != "" {
		texts = append(texts, "to settle: "+a.Rank.ToSettle)
	}
	return texts
}

// localText gives each prime with its exponent in the conductor and its root number.
func localText(bad []predict.BadPrime) string {
	texts := make([]string, len(bad))
	for i, local := range bad {
		texts[i] = fmt.Sprintf("%s^%d (%c)", shortened(integerText(local.Prime)), local.Exponent, "-?+"[local.RootNumber+1])
	}
	return strings.Join(texts, " ")
}

func shortened(text string) string {
	const width = 48
	if runes := []rune(text); len(runes) > width {
		return string(runes[:width-3]) + "..."
	}
	return text
}
