package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rootnum/rootnum/engine/table"
	"github.com/rootnum/rootnum/internal/durable"
)

// results is where a command's results go, and in what format.
type results struct {
	path    string
	format  table.Format
	formats []table.Format // the first is the default
}

func (r *results) addFlags(command *cobra.Command, formats ...table.Format) {
	r.formats = formats
	names := make([]string, len(formats))
	for i, format := range formats {
		names[i] = string(format)
	}
	flags := command.Flags()
	flags.StringVarP(&r.path, "out", "o", "", "write to this `file`, which appears only once it is whole")
	flags.StringVar((*string)(&r.format), "format", "", fmt.Sprintf("%s (default: by the extension of --out, else %s)", strings.Join(names, ", "), names[0]))
	// This fails only for a flag that does not exist.
	_ = command.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp))
}

// settle chooses the format.
func (r *results) settle() error {
	if extension := formatOf(r.path); r.format == "" && slices.Contains(r.formats, extension) {
		r.format = extension
	} else if r.format == "" {
		if err := checkExtension(r.path, r.formats...); err != nil {
			return fmt.Errorf("%w, or give --format", err)
		}
		r.format = r.formats[0]
	}
	if r.format = table.Format(strings.ToLower(string(r.format))); !slices.Contains(r.formats, r.format) {
		return usageError("--format is %q, and must be one of %v", r.format, r.formats)
	}
	return nil
}

// knownExtensions tell the reader of a file what is in it, as .txt or .out does not.
var knownExtensions = strings.Fields(`csv tsv tab psv json jsonl ndjson yaml yml toml xml html md tex
	npy npz parquet parq pq feather arrow avro orc h5 hdf5 pkl pickle mat rds rdata db sqlite sql xls xlsx ods
	gp sage sobj m svg png pdf gz bz2 xz zst zip tar`)

// checkExtension refuses a name that promises a format other than those that can be written.
func checkExtension(path string, formats ...table.Format) error {
	if named := formatOf(path); slices.Contains(knownExtensions, string(named)) && !slices.Contains(formats, named) {
		return usageError("the name %s promises %s, and this command writes %v: choose another name", path, named, formats)
	}
	return nil
}

// toFile reports whether the results go to a file that can be read again.
func (r *results) toFile() bool { return r.path != "" && r.path != "-" && !durable.IsStream(r.path) }

func formatOf(path string) table.Format {
	return table.Format(strings.ToLower(strings.TrimPrefix(filepath.Ext(path), ".")))
}

// write runs fill on the output. It is given a flush, for showing results as they come.
func (r *results) write(stdout io.Writer, fill func(w io.Writer, flush func() error) error) error {
	if r.path != "" && r.path != "-" {
		return durable.Write(r.path, func(w io.Writer) error { return fill(w, func() error { return nil }) })
	}
	buffer := bufio.NewWriterSize(stdout, 1<<16)
	err := fill(buffer, buffer.Flush)
	if flushErr := buffer.Flush(); !errors.Is(err, flushErr) {
		return errors.Join(err, flushErr)
	}
	return err
}
