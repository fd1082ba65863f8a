package cli

import (
	"fmt"
	"io"
	"iter"
	"log/slog"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rootnum/rootnum/arith/notation"
	"github.com/rootnum/rootnum/engine/input"
)

// curves is where a command's curves come from, and the options that apply to
// those with none of their own.
type curves struct {
	file     string
	reading  input.Settings
	fibres   fibres
	shard    shard
	defaults input.Request
	// onRow, if set, is shown the rows of every shard.
	onRow func(input.Request)
}

func (c *curves) addFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVarP(&c.file, "file", "f", "", "read curves from this `file`, in any form of docs/inputs.md; - is standard input")
	addColumnFlags(command, &c.reading)
	flags.Var(&c.shard, "shard", "answer only every n-th row, from row i; 'rootnum merge' joins the parts")
	flags.Int64Var(&c.defaults.Character, "character", 0, "make the degree 3 product with the L-function of the character of this `discriminant`; see also --twist")
	flags.StringVar(&c.defaults.Twist, "twist", "", "take the quadratic twists by these `values`, such as -47 or -400..400; a range has the fundamental discriminants")
	c.fibres.addFlags(command)
	command.Args = func(_ *cobra.Command, args []string) error {
		if named := len(args) > 0 || c.file != ""; named == c.fibres.given() || len(args) > 0 && c.file != "" {
			return usageError("give either curves, --file or --family")
		}
		if c.file == "" && c.reading.NamesColumns() {
			return usageError("--columns and --curve-column describe a --file")
		}
		if _, err := input.ParseTwists(c.defaults.Twist); err != nil && flags.Changed("twist") {
			return usageError("--twist: %v", err)
		}
		return c.fibres.load(slices.ContainsFunc(regionFlags, flags.Changed))
	}
	command.ValidArgsFunction = cobra.NoFileCompletions
}

// addColumnFlags adds the flags of every command that reads a file of curves.
func addColumnFlags(command *cobra.Command, reading *input.Settings) {
	flags := command.Flags()
	flags.StringVar(&reading.Columns, "columns", "", "the `names` of the file's columns, if it has no header, such as a1,a2,a3,a4,a6,_,rank")
	flags.StringVar(&reading.CurveColumn, "curve-column", "", "the `name` of the column that holds the curve, or the two or five of its coefficients")
}

// addHintFlags adds the flags of commands that find the conductor.
func (c *curves) addHintFlags(command *cobra.Command) {
	command.Flags().Func("conductor", "the conductor `N`, to be checked and to help factoring", func(text string) (err error) {
		c.defaults.Conductor, err = notation.Integer(text)
		return err
	})
	command.Flags().Func("bad-prime", "a prime factor `p` of the discriminant, to help factoring; repeatable", func(text string) error {
		p, err := notation.Integer(text)
		c.defaults.BadPrimes = append(c.defaults.BadPrimes, p)
		return err
	})
}

// rowSource is a stream of rows, which an error ends.
type rowSource = iter.Seq2[input.Row, error]

// rows streams this shard of the input. Arguments have no line numbers.
func (c *curves) rows(args []string, stdin io.Reader) rowSource {
	return func(yield func(input.Row, error) bool) {
		index, count := c.shard.parts()
		position, skipped := 0, 0
		for row, err := range input.Twists(input.Fibres(c.all(args, stdin), math.MaxInt64), c.defaults.Twist, math.MaxInt64) {
			if row.Note != "" {
				slog.Warn(row.Note)
			}
			if row.Skippable() {
				skipped++
				continue
			}
			if c.onRow != nil {
				c.onRow(row.Request)
			}
			if (err != nil || position%count == index) && !yield(row, err) {
				return
			}
			position++
		}
		if skipped > 0 {
			slog.Warn("skipped singular fibres", "count", skipped)
		}
	}
}

func (c *curves) all(args []string, stdin io.Reader) rowSource {
	return func(yield func(input.Row, error) bool) {
		switch c.file {
		case "":
			if c.fibres.given() {
				yield(input.Row{Request: input.Request{Family: c.fibres.family, T: c.fibres.t()}}, nil)
			}
			for _, text := range args {
				if !yield(argumentRow(text), nil) {
					return
				}
			}
		case "-":
			c.reading.Read(stdin)(yield)
		default:
			file, err := os.Open(c.file)
			if err != nil {
				yield(input.Row{}, err)
				return
			}
			defer file.Close()
			c.reading.Read(file)(func(row input.Row, err error) bool {
				if err != nil {
					err = fmt.Errorf("%s: %w", c.file, err)
				}
				return yield(row, err)
			})
		}
	}
}

// argumentRow reads a curve, or a whole JSON request.
func argumentRow(text string) (row input.Row) {
	if strings.HasPrefix(text, "{") && strings.Contains(text, ":") {
		row.Request, row.Err = input.DecodeRequest([]byte(text))
	} else {
		row.Curve = text
	}
	return row
}
