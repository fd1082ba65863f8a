package dataset

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"github.com/rootnum/rootnum/engine/table"
)

// Merge joins all the shards of a dataset, given in any order. In their own format
// the result is the file that a single run writes, byte for byte.
func Merge(ctx context.Context, path string, format table.Format, shardPaths []string) error {
	whole, ordered, err := orderShards(shardPaths)
	if err != nil {
		return err
	}
	var schema table.Schema
	if err := withRecords(ordered[0], func(r *table.Records) error { schema = r.Schema; return nil }); err != nil {
		return err
	}
	part := whole
	whole.Shard, whole.Shards = 0, 1
	return whole.save(path, format, schema, func(writer table.Writer) error {
		for part.Shard = range ordered {
			first, end := part.span()
			if err := withRecords(ordered[part.Shard], func(r *table.Records) error { return copyRecords(ctx, writer, r, end-first) }); err != nil {
				return err
			}
		}
		return nil
	})
}

// orderShards checks that the files are the shards of one dataset, each once.
func orderShards(paths []string) (first Manifest, ordered []string, err error) {
	if len(paths) == 0 {
		return first, nil, errors.New("there are no shards to merge")
	}
	byShard := map[int]string{}
	for i, path := range paths {
		manifest, err := readManifest(path)
		if err != nil {
			return first, nil, err
		}
		if i == 0 {
			first = manifest
		}
		if !bytes.Equal(manifest.Contents, first.Contents) || manifest.Rows != first.Rows || manifest.Shards != first.Shards {
			return first, nil, fmt.Errorf("%s and %s are not shards of one run", paths[0], path)
		}
		if other, ok := byShard[manifest.Shard]; ok {
			return first, nil, fmt.Errorf("%s and %s are both shard %d/%d", other, path, manifest.Shard, manifest.Shards)
		}
		byShard[manifest.Shard] = path
	}
	for shard := range first.Shards {
		if byShard[shard] == "" {
			return first, nil, fmt.Errorf("shard %d/%d is missing", shard, first.Shards)
		}
		ordered = append(ordered, byShard[shard])
	}
	return first, ordered, nil
}

func readManifest(path string) (m Manifest, err error) {
	text, err := os.ReadFile(ManifestPath(path))
	if err != nil {
		return m, fmt.Errorf("%s is not a finished dataset file: %w", path, err)
	}
	if err := json.Unmarshal(text, &m); err != nil || m.Format != FileFormat || m.Shard < 0 || m.Shard >= m.Shards {
		return m, fmt.Errorf("%s is not a manifest of format %d", ManifestPath(path), FileFormat)
	}
	return m, nil
}

func withRecords(path string, use func(*table.Records) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	records, err := table.OpenRecords(file, info.Size())
	if err == nil {
		err = use(records)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

func copyRecords(ctx context.Context, to table.Writer, from *table.Records, want int) error {
	if from.Len != int64(want) {
		return fmt.Errorf("it has %d rows where its manifest has %d", from.Len, want)
	}
	for record, err := range from.All() {
		if err := errors.Join(err, ctx.Err()); err != nil {
			return err
		}
		if err := to.Write(record); err != nil {
			return err
		}
	}
	return nil
}
