package cli

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"

	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/engine/figure"
	"github.com/rootnum/rootnum/engine/table"
)

// checkTable chooses the table's format by its name. Any other name gets CSV, unless it promises otherwise.
func (p *murmurationPlot) checkTable() error {
	p.numbers.formats = []table.Format{table.CSV, table.JSONL, table.Parquet}
	_, err := os.Stat(filepath.Dir(p.numbers.path))
	if err == nil {
		err = checkExtension(p.numbers.path, p.numbers.formats...)
	}
	if err != nil {
		return fmt.Errorf("--table: %w", err)
	}
	return p.numbers.settle()
}

// writeTable writes a row for each point of the plot, and for each empty bin.
func (p *murmurationPlot) writeTable(stdout io.Writer) error {
	if p.numbers.path == "" {
		return nil
	}
	columns := []table.Column{{Name: "degree", Kind: table.Int}}
	if p.by != signed {
		columns = append(columns, table.Column{Name: string(p.by), Kind: table.Int})
	}
	edges, primes := p.bins.Edges(), integer.Primes(2, p.maxPrime)
	if p.maxPrime == 0 {
		columns = append(columns, table.Column{Name: "from", Kind: table.Float}, table.Column{Name: "to", Kind: table.Float})
	} else {
		columns = append(columns, table.Column{Name: "p", Kind: table.Int})
	}
	columns = append(columns, table.Column{Name: "count", Kind: table.Int}, table.Column{Name: "mean", Kind: table.Float}, table.Column{Name: "standard_error", Kind: table.Float})
	record := func(degree int, group *figure.Group, i int) table.Record {
		cells := []any{degree}
		if p.by != signed {
			cells = append(cells, group.Class)
		}
		if p.maxPrime == 0 {
			cells = append(cells, edges[i], edges[i+1])
		} else {
			cells = append(cells, int(primes[i]))
		}
		return table.Record{Scalars: append(cells, averageCells(group, i)...)}
	}
	return p.numbers.write(stdout, func(w io.Writer, _ func() error) error {
		writer, err := table.NewWriter(w, p.numbers.format, table.Schema{Columns: columns})
		if err != nil {
			return err
		}
		for degree, groups := range p.panels {
			for _, group := range groups {
				for i := range group.Mean {
					if err := writer.Write(record(degree, &group, i)); err != nil {
						return err
					}
				}
			}
		}
		return writer.Close()
	})
}

// averageCells are a count, a mean if there is one, and a standard error if there is one.
func averageCells(group *figure.Group, i int) []any {
	cells := []any{group.CountAt(i), nil, nil}
	if group.CountAt(i) > 0 {
		cells[1] = float32Digits(float64(group.Mean[i]))
	}
	if group.CountAt(i) > 1 {
		cells[2] = float32Digits(group.StandardError(i))
	}
	return cells
}

// float32Digits drops the digits that the bins' float32 never had.
func float32Digits(x float64) float64 {
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', -1, 32), 64)
	return x
}
