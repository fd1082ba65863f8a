package cli

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rootnum/rootnum/engine/table"
	"github.com/rootnum/rootnum/internal/durable"
)

var mergers = map[table.Format]func(ctx context.Context, w io.Writer, format table.Format, files []*os.File, top int) error{
	table.JSONL: mergeText, table.CSV: mergeText, table.NPY: mergeRecords, table.Parquet: mergeRecords,
}

func mergeCommand() *cobra.Command {
	var (
		out   results
		count int
	)
	command := &cobra.Command{
		Use:   "merge PATTERN --shards N",
		Short: "Join the outputs of predict, traces, features or score run with --shard",
		Long: `Join N shards into what a single run would have written. PATTERN names their files,
with %d for the shard's number, and its extension gives the format. A pattern keeps
the shards in order, where a shell's wildcard would put 10 before 2. Of the search of
a family, it keeps the best of all the shards.

A shard that is repeated, missing or of another run is refused. That is known from
the hidden file .NAME.shard beside each, so copy those along with the shards.`,
		Example: `  rootnum predict --file curves.txt --shard 0/2 --out part-0.jsonl
  rootnum predict --file curves.txt --shard 1/2 --out part-1.jsonl
  rootnum merge part-%d.jsonl --shards 2 --out answers.jsonl`,
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			paths, err := shardPaths(args[0], count)
			if err != nil {
				return err
			}
			format := formatOf(args[0])
			merge, ok := mergers[format]
			if !ok {
				return usageError("the pattern must end in .jsonl, .csv, .npy or .parquet")
			}
			if err := cmp.Or(checkExtension(out.path, format), protectInputs(command, paths...)); err != nil {
				return err
			}
			vouched, top, err := checkReceipts(paths)
			if err == nil && !vouched {
				err = refuseCopies(paths)
			}
			if err != nil {
				return err
			}
			files := make([]*os.File, len(paths))
			for i, path := range paths {
				if files[i], err = os.Open(path); err != nil {
					return err
				}
				defer files[i].Close()
			}
			return out.write(command.OutOrStdout(), func(w io.Writer, _ func() error) error {
				return merge(command.Context(), w, format, files, top)
			})
		},
	}
	command.Flags().IntVar(&count, "shards", 0, "the number of shards, `N`")
	command.Flags().StringVarP(&out.path, "out", "o", "", "write to this `file`")
	return command
}

func shardPaths(pattern string, count int) (paths []string, err error) {
	if strings.Count(pattern, "%d") != 1 || count < 1 || count > maxShards {
		return nil, usageError("give a pattern with one %%d, and --shards from 1 to %d", maxShards)
	}
	for i := range count + 1 {
		paths = append(paths, strings.Replace(pattern, "%d", strconv.Itoa(i), 1))
	}
	if _, err := os.Stat(paths[count]); err == nil {
		return nil, fmt.Errorf("%s exists, so there are more than %d shards", paths[count], count)
	}
	return paths[:count], nil
}

// refuseCopies refuses two files that are the same, unless they have no rows.
func refuseCopies(paths []string) error {
	first := map[string]string{}
	for _, path := range paths {
		if durable.IsStream(path) {
			continue // it can be read only once
		}
		sum, err := checksumOf(path)
		if err != nil {
			return err
		}
		if other, ok := first[sum]; ok && hasRows(path) {
			return fmt.Errorf("%s and %s hold the same rows, so one shard is repeated and another missing", other, path)
		}
		first[sum] = path
	}
	return nil
}

func hasRows(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return true // merging will report it
	}
	defer file.Close()
	if records, err := openRecords(file); err == nil {
		return records.Len > 0
	}
	text := bufio.NewReader(file)
	if formatOf(path) == table.CSV {
		_, _ = text.ReadBytes('\n')
	}
	_, err = text.Peek(1)
	return err == nil
}

func openRecords(file *os.File) (*table.Records, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	return table.OpenRecords(file, info.Size())
}

// interleave undoes the dealing of rows to shards. Each shard's next gives io.EOF
// at its end, and once one has ended the others must too.
func interleave[T any](ctx context.Context, files []*os.File, next func(shard int) (T, error), put func(T) error) error {
	ended := -1
	for shard := 0; shard != ended; shard = (shard + 1) % len(files) {
		row, err := next(shard)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case errors.Is(err, io.EOF):
			if ended < 0 {
				ended = shard
			}
		case err != nil:
			return fmt.Errorf("%s: %w", files[shard].Name(), err)
		case ended >= 0:
			return fmt.Errorf("%s ends before %s: it is cut short, or they are not shards of one run", files[ended].Name(), files[shard].Name())
		default:
			if err := put(row); err != nil {
				return err
			}
		}
	}
	return nil
}

// mergeText copies the rows of JSON Lines or CSV byte for byte.
func mergeText(ctx context.Context, w io.Writer, format table.Format, files []*os.File, top int) error {
	readers := make([]*bufio.Reader, len(files))
	// No cell that we write has a line break, so a line is a row.
	next := func(shard int) ([]byte, error) {
		row, err := readers[shard].ReadBytes('\n')
		if errors.Is(err, io.EOF) && len(row) > 0 {
			err = errors.New("its last row is cut short")
		}
		return row, err
	}
	put := func(row []byte) error {
		_, err := w.Write(row)
		return err
	}
	var header []byte
	for i, file := range files {
		if readers[i] = bufio.NewReader(file); format != table.CSV {
			continue
		}
		first, err := next(i)
		if errors.Is(err, io.EOF) {
			err = errors.New("it is empty")
		}
		if err != nil || i > 0 && !bytes.Equal(first, header) {
			return fmt.Errorf("%s: %w", file.Name(), cmp.Or(err, errOtherColumns))
		}
		header = first
	}
	if err := put(header); err != nil {
		return err
	}
	if slices.ContainsFunc(readers, func(text *bufio.Reader) bool { return holdsWinners(format, header, text) }) {
		return keepBest(files, top, next, func(row []byte) (standing, error) { return standingOfText(format, header, row) }, put)
	}
	return interleave(ctx, files, next, put)
}

var errOtherColumns = errors.New("its columns are not those of the first shard")

func mergeRecords(ctx context.Context, w io.Writer, format table.Format, files []*os.File, top int) error {
	nexts := make([]func() (table.Record, error, bool), len(files))
	var schema table.Schema
	for i, file := range files {
		records, err := openRecords(file)
		if err != nil || i > 0 && !reflect.DeepEqual(records.Schema, schema) {
			return fmt.Errorf("%s: %w", file.Name(), cmp.Or(err, errOtherColumns))
		}
		next, stop := iter.Pull2(records.All())
		defer stop()
		if nexts[i] = next; i == 0 {
			schema = records.Schema
		}
	}
	writer, err := table.NewWriter(w, format, schema)
	if err != nil {
		return err
	}
	next := func(shard int) (table.Record, error) {
		record, err, ok := nexts[shard]()
		if !ok {
			err = io.EOF
		}
		return record, err
	}
	if len(schema.Columns) > 0 && schema.Columns[0].Name == "merit" {
		standingOf := func(record table.Record) (standing, error) { return standingOfRecord(schema, record), nil }
		return errors.Join(keepBest(files, top, next, standingOf, writer.Write), writer.Close())
	}
	return errors.Join(interleave(ctx, files, next, writer.Write), writer.Close())
}
