// Package genus2search finds genus 2 curves of small conductor, and labels them.
//
// The search runs in generations. Each one scans a further slice of the models with
// small coefficients, and tries a further ring of neighbours of every curve found
// so far. A model is labelled only if its discriminant has few distinct primes and
// a quick estimate of its conductor is small.
//
// A generation depends only on the table before it. So the result is the same on
// any number of cores, after a restart, or from shards that are merged.
package genus2search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/rootnum/rootnum/internal/parallel"
	"github.com/rootnum/rootnum/trainer/dataset/genus2table"
)

const maxGenerations, maxBlocks = 1000, 1 << 14

// errShard means that a search was asked to go on from part of a generation.
var errShard = errors.New("the table is one shard of a generation: merge the shards first")

// A Search advances a table. The zero value is ready, and one that is reused does
// not label a model twice. It is not safe for concurrent use.
type Search struct {
	// Blocks is the number of blocks of small models in a generation, or 0 for the
	// table's own, which for a new one is that of the shipped table.
	Blocks int

	tried map[form]struct{}
}

// next returns the table after one more generation. With shards > 1 it does only
// that part of the work, and Merge puts the parts together.
func (s *Search) next(ctx context.Context, table genus2table.Table, shard, shards int) (genus2table.Table, error) {
	if table.Shards != 0 {
		return genus2table.Table{}, errShard
	}
	if shard < 0 || shard >= shards {
		return genus2table.Table{}, fmt.Errorf("there is no shard %d of %d", shard, shards)
	}
	blocks := cmp.Or(s.Blocks, table.Blocks, blocksPerGeneration)
	if before := cmp.Or(table.Blocks, blocksPerGeneration); table.Generations > 0 && blocks != before {
		return genus2table.Table{}, fmt.Errorf("the table has %d blocks to a generation, and going on with %d would skip or repeat some", before, blocks)
	}
	if blocks != blocksPerGeneration {
		table.Blocks = blocks
	}
	if blocks < 0 || blocks > maxBlocks || table.Generations < 0 || table.Generations > maxGenerations {
		return genus2table.Table{}, fmt.Errorf("a search has at most %d generations of at most %d blocks", maxGenerations, maxBlocks)
	}
	candidates, err := s.candidates(ctx, table, shard, shards)
	if err != nil {
		return genus2table.Table{}, err
	}
	known := make(map[uint64]bool, len(table.Rows))
	for _, row := range table.Rows {
		known[row.Key] = true
	}
	rows := slices.Clone(table.Rows)
	var mutex sync.Mutex
	err = parallel.For(ctx, len(candidates), func(i int) error {
		row, wanted, err := label(ctx, candidates[i], known)
		if wanted {
			mutex.Lock()
			defer mutex.Unlock()
			row.Generation = table.Generations
			rows = append(rows, row)
		}
		return err
	})
	if err != nil {
		return genus2table.Table{}, err
	}
	if s.tried == nil {
		s.tried = map[form]struct{}{}
	}
	after := genus2table.Table{Rows: distinct(rows), Generations: table.Generations + 1, Blocks: table.Blocks}
	if shards > 1 {
		after.Shard, after.Shards = shard, shards
		return after, nil
	}
	for _, g := range candidates {
		s.tried[g] = struct{}{}
	}
	return after, nil
}

// candidates returns the untried reduced forms that this shard of a generation
// finds promising.
func (s *Search) candidates(ctx context.Context, table genus2table.Table, shard, shards int) ([]form, error) {
	count := cmp.Or(table.Blocks, blocksPerGeneration)
	blocks := blockCentres(table.Generations*count, count)
	rings := make([]ring, table.Generations)
	for age := range rings {
		rings[age] = newRing(age)
	}
	var mutex sync.Mutex
	found := map[form]struct{}{}
	consider := func(g form) {
		if !g.promising() {
			return
		}
		g = g.reduced()
		if _, tried := s.tried[g]; !tried && !g.symmetric() {
			mutex.Lock()
			defer mutex.Unlock()
			found[g] = struct{}{}
		}
	}
	units := len(blocks) + len(table.Rows)
	err := parallel.For(ctx, (units-shard+shards-1)/shards, func(i int) error {
		unit := shard + i*shards
		if unit < len(blocks) {
			scanBlock(blocks[unit], consider)
			return nil
		}
		row := table.Rows[unit-len(blocks)]
		age := table.Generations - 1 - row.Generation
		if age < 0 || age >= len(rings) {
			return fmt.Errorf("a row is of generation %d, in a table of %d", row.Generation, table.Generations)
		}
		rings[age].around(formOf(row.F, row.H), consider)
		return nil
	})
	return slices.Collect(maps.Keys(found)), err
}

// Merge joins all the shards of one generation, in any order.
func Merge(parts []genus2table.Table) (genus2table.Table, error) {
	if len(parts) == 0 {
		return genus2table.Table{}, errors.New("no shards to merge")
	}
	var rows []genus2table.Row
	seen := map[int]bool{}
	for _, part := range parts {
		switch {
		case max(part.Shards, 1) != len(parts):
			return genus2table.Table{}, fmt.Errorf("%d shards given, but one is of a set of %d", len(parts), max(part.Shards, 1))
		case part.Generations != parts[0].Generations:
			return genus2table.Table{}, fmt.Errorf("the shards are of generations %d and %d", parts[0].Generations, part.Generations)
		case part.Blocks != parts[0].Blocks:
			return genus2table.Table{}, errors.New("the shards scanned different numbers of blocks")
		case seen[part.Shard]:
			return genus2table.Table{}, fmt.Errorf("shard %d is given twice", part.Shard)
		}
		seen[part.Shard], rows = true, append(rows, part.Rows...)
	}
	return genus2table.Table{Rows: distinct(rows), Generations: parts[0].Generations, Blocks: parts[0].Blocks}, nil
}

// distinct sorts the rows, and keeps the earliest and smallest curve of each
// L-function.
func distinct(rows []genus2table.Row) []genus2table.Row {
	slices.SortFunc(rows, func(a, b genus2table.Row) int {
		if order := cmp.Or(cmp.Compare(a.Conductor, b.Conductor), cmp.Compare(a.Key, b.Key), a.Generation-b.Generation); order != 0 {
			return order
		}
		return formOf(a.F, a.H).compare(formOf(b.F, b.H))
	})
	return slices.CompactFunc(rows, func(a, b genus2table.Row) bool { return a.Conductor == b.Conductor && a.Key == b.Key })
}
