package cli

import (
	"fmt"
	"io"
	"iter"
	"log/slog"
	"os"

	"github.com/spf13/cobra"

	"github.com/rootnum/rootnum/arith/notation"
	"github.com/rootnum/rootnum/engine/input"
)

// curves is where a command's curves come from, and the options that apply to
// those with none of their own.
type curves struct {
	file     string
	shard    shard
	defaults input.Request
	// onRow, if set, is shown the rows of every shard.
	onRow func(input.Request)
}

func (c *curves) addFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVarP(&c.file, "file", "f", "", "read curves from this `file`, in any form of docs/inputs.md; - is standard input")
	flags.Var(&c.shard, "shard", "answer only every n-th row, from row i; 'rootnum merge' joins the parts")
	flags.Int64Var(&c.defaults.Character, "character", 0, "multiply by the L-function of the quadratic character of this `discriminant`")
	command.Args = func(_ *cobra.Command, args []string) error {
		if (len(args) == 0) == (c.file == "") {
			return usageError("give either curves or --file")
		}
		return nil
	}
	command.ValidArgsFunction = cobra.NoFileCompletions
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

// rows streams this shard of the input. Arguments have no line numbers.
func (c *curves) rows(args []string, stdin io.Reader) iter.Seq2[input.Row, error] {
	return func(yield func(input.Row, error) bool) {
		index, count := c.shard.parts()
		position := 0
		for row, err := range c.all(args, stdin) {
			if row.Note != "" {
				slog.Warn(row.Note)
			}
			if c.onRow != nil {
				c.onRow(row.Request)
			}
			if (err != nil || position%count == index) && !yield(row, err) {
				return
			}
			position++
		}
	}
}

func (c *curves) all(args []string, stdin io.Reader) iter.Seq2[input.Row, error] {
	return func(yield func(input.Row, error) bool) {
		switch c.file {
		case "":
			for _, text := range args {
				if !yield(argumentRow(text), nil) {
					return
				}
			}
		case "-":
			input.Read(stdin)(yield)
		default:
			file, err := os.Open(c.file)
			if err != nil {
				yield(input.Row{}, err)
				return
			}
			defer file.Close()
			input.Read(file)(func(row input.Row, err error) bool {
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
	if len(text) > 0 && text[0] == '{' {
		row.Request, row.Err = input.DecodeRequest([]byte(text))
	} else {
		row.Curve = text
	}
	return row
}
