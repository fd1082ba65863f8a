package cli

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"math/big"
	"os"
	"slices"
	"strconv"

	"github.com/rootnum/rootnum/arith/family/sieve"
	"github.com/rootnum/rootnum/arith/notation"
	"github.com/rootnum/rootnum/engine/table"
)

// A standing is what orders a row among the winners of a search.
type standing struct {
	Merit float64 `json:"merit"`
	T     string  `json:"t"`
}

var errNotWinner = errors.New("a row lacks the merit and t of a search's winner")

// holdsWinners reports whether text starts as the output of a search does.
func holdsWinners(format table.Format, header []byte, text *bufio.Reader) bool {
	if format == table.CSV {
		return bytes.HasPrefix(header, []byte("merit,"))
	}
	const start = `{"merit":`
	first, _ := text.Peek(len(start))
	return string(first) == start
}

func standingOfText(format table.Format, header, row []byte) (s standing, err error) {
	if format != table.CSV {
		err = json.Unmarshal(row, &s)
		return s, err
	}
	lines, err := csv.NewReader(bytes.NewReader(slices.Concat(header, row))).ReadAll()
	if err != nil || len(lines) != 2 || !slices.Contains(lines[0], "t") {
		return s, errNotWinner
	}
	s.T = lines[1][slices.Index(lines[0], "t")]
	s.Merit, err = strconv.ParseFloat(lines[1][0], 64)
	return s, err
}

func standingOfRecord(schema table.Schema, record table.Record) (s standing) {
	s.Merit, _ = record.Scalars[0].(float64)
	if i := slices.Index(schema.Columns, table.Column{Name: "t", Kind: table.Text}); i >= 0 {
		s.T, _ = record.Scalars[i].(string)
	}
	return s
}

// keepBest gives put the best top rows of all the shards, best first. If top is not known,
// it is the most that any shard has.
func keepBest[T any](files []*os.File, top int, next func(shard int) (T, error), standingOf func(T) (standing, error), put func(T) error) error {
	type entry struct {
		merit float64
		t     *big.Rat
		row   T
	}
	if top == 0 {
		slog.Warn("without receipts, as many fibres are kept as the longest shard has")
	}
	var best []entry
	for shard, file := range files {
		before := len(best)
		for {
			row, err := next(shard)
			if errors.Is(err, io.EOF) {
				break
			} else if err != nil {
				return fmt.Errorf("%s: %w", file.Name(), err)
			}
			s, err := standingOf(row)
			t, tErr := notation.Rational(s.T)
			if err != nil || tErr != nil {
				return fmt.Errorf("%s: %w", file.Name(), errNotWinner)
			}
			best = append(best, entry{s.Merit, t, row})
		}
		top = max(top, len(best)-before)
		slices.SortFunc(best, func(a, b entry) int { return cmp.Or(cmp.Compare(b.merit, a.merit), sieve.Simpler(a.t, b.t)) })
		// Until top is certain, rows are dropped only past the most that it could be.
		best = best[:min(len(best), sieve.MaxTop)]
	}
	for _, e := range best[:min(len(best), top)] {
		if err := put(e.row); err != nil {
			return err
		}
	}
	return nil
}
