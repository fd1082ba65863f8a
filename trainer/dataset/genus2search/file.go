package genus2search

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"

	"github.com/rootnum/rootnum/internal/durable"
	"github.com/rootnum/rootnum/trainer/dataset/genus2table"
)

// Grow takes a table on until it has so many generations, and saves it at path after
// each. If the file there is further on than the table, it goes on from the file.
func (s *Search) Grow(ctx context.Context, table genus2table.Table, generations int, path string) error {
	saved, err := readIfPresent(path)
	if err != nil {
		return err
	}
	if saved.Generations > table.Generations {
		table = saved
	}
	if table.Shards != 0 {
		return errShard
	}
	if table.Generations >= generations {
		return durable.Write(path, table.Write)
	}
	for table.Generations < generations {
		if table, err = s.saveNext(ctx, table, 0, 1, path); err != nil {
			return err
		}
	}
	return nil
}

// Shard does one part of the generation that follows a table, and saves it at path for
// Merge. A shard is redone rather than resumed. No search can go on from one, so it
// never replaces a whole table.
func (s *Search) Shard(ctx context.Context, table genus2table.Table, shard, shards int, path string) error {
	saved, err := readIfPresent(path)
	if err != nil {
		return err
	}
	if shards > 1 && saved.Shards == 0 && saved.Generations > 0 {
		return fmt.Errorf("%s is a whole table, which a shard would replace", path)
	}
	_, err = s.saveNext(ctx, table, shard, shards, path)
	return err
}

func (s *Search) saveNext(ctx context.Context, table genus2table.Table, shard, shards int, path string) (genus2table.Table, error) {
	table, err := s.next(ctx, table, shard, shards)
	if err == nil {
		err = durable.Write(path, table.Write)
	}
	if err == nil {
		slog.Info("saved", "file", path, "generations", table.Generations, "rows", len(table.Rows))
	}
	return table, err
}

// readIfPresent takes a missing file for the table of no generations.
func readIfPresent(path string) (genus2table.Table, error) {
	table, err := genus2table.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return table, err
}
