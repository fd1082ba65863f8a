package input

import (
	"encoding/json"
	"fmt"
	"math/big"
	"strings"

	"github.com/rootnum/rootnum/arith/notation"
	"github.com/rootnum/rootnum/internal/badinput"
)

// maxRank is far above any rank, and only catches a column that is something else.
const maxRank = 1000

// Row is one item of a file.
type Row struct {
	// Line is where the item starts, from 1. In Parquet it is the row's number.
	Line int
	Request
	Known Known
	// Err says why this item cannot be used. Its ID is still set if it could be read.
	Err error
	// Note tells the user of what was not read: titles before this row, or a next page after it.
	Note string
	// optional marks a fibre that stands for no line of its own.
	optional bool
}

// Known is what a file says the answers are. It is for scoring and training, and
// is no part of the question.
type Known struct {
	Conductor *big.Int
	// RootNumber is 1 or -1, or 0 if it is not known.
	RootNumber int
	Rank       *int
	// RankAtLeast marks a Rank that is only a lower bound.
	RankAtLeast bool
}

func (row *Row) setID(id string) {
	if len(id) > maxID {
		row.Err = errLongID()
	} else if id != "" {
		row.ID, _ = json.Marshal(id) // A string always encodes.
	}
}

func (row *Row) setLabel(label string) {
	if row.ID == nil || len(label) > maxID {
		row.setID(label)
	} else {
		row.Label = label
	}
}

// claimGenus2Conductor passes a known conductor on to be checked, in the one case
// where it is hard to find. Beside a character or a twist it is not the curve's, and no claim.
func (row *Row) claimGenus2Conductor() {
	if row.Known.Conductor == nil || row.Character != 0 || row.Twist != "" || !strings.ContainsAny(row.Curve, "xX") && strings.Count(row.Curve, "[") < 2 {
		return
	}
	if curve, err := notation.Parse(row.Curve); err == nil && curve.Genus2 != nil {
		row.Conductor = row.Known.Conductor
	}
}

// knownOf reads the three answers, each of which may be empty.
func knownOf(conductor, rootNumber, rank string) (known Known, err error) {
	// A conductor that is one of several is written 12624|25248.
	if conductor != "" && !strings.Contains(conductor, "|") {
		if known.Conductor, err = positive(conductor); err != nil {
			return Known{}, fmt.Errorf("conductor: %w", err)
		}
	}
	if rootNumber != "" {
		if known.RootNumber, err = bounded[int](rootNumber, -1, 1); err != nil || known.RootNumber == 0 {
			return Known{}, badinput.Malformedf("the root number is %s, not 1 or -1", badinput.Excerpt(rootNumber))
		}
	}
	if rank != "" {
		exact := strings.TrimPrefix(strings.TrimPrefix(rank, ">="), "≥")
		n, err := bounded[int](exact, 0, maxRank)
		if err != nil {
			return Known{}, fmt.Errorf("rank: %w", err)
		}
		known.Rank, known.RankAtLeast = &n, exact != rank
	}
	return known, nil
}
