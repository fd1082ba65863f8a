package population

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strings"

	"github.com/rootnum/rootnum/arith/notation"
	"github.com/rootnum/rootnum/internal/parallel"
)

const (
	descentHeader = "rootnum descents 1: family, curve, and the bounds on its rank from PARI's ellrank"
	// ShippedDescents is the number of curves in the shipped table.
	ShippedDescents = 6000
	// descentChunk curves go to one run of gp.
	descentChunk = 100
)

// descentMix returns the curves of the table of descents, which are past the reach
// of a cheap analytic rank.
func descentMix() Mix {
	return Mix{MinDigits: 10, MaxDigits: 20, Seed: 20, Kinds: []Kind{
		General, Paper, Torsion, Points, General, Additive, Twists, Prime, Points, Torsion,
		General, CM, Paper, Mestre, General, Additive, Points, Torsion67, General, Twists,
	}}
}

//go:embed descents.txt.gz
var descentTable []byte

// DescentsDigest is a checksum of the shipped table.
func DescentsDigest() string { return fmt.Sprintf("%x", sha256.Sum256(descentTable)) }

// Descents returns the curves of the shipped table that are in the given kinds. The
// rank is known where the bounds meet, and bounded below where that is HighRank or more.
func Descents(ctx context.Context, wanted ...Kind) ([]Curve, error) {
	unzipped, err := gzip.NewReader(bytes.NewReader(descentTable))
	if err != nil {
		return nil, err
	}
	text, err := io.ReadAll(unzipped)
	if err != nil {
		return nil, err
	}
	lines := strings.Split(strings.TrimSpace(string(text)), "\n")
	if lines[0] != descentHeader {
		return nil, errors.New("the table of descents is in another format")
	}
	lines = slices.DeleteFunc(lines[1:], func(line string) bool {
		kind, _, _ := strings.Cut(line, " ")
		return !slices.Contains(wanted, Kind(kind))
	})
	curves := make([]Curve, len(lines))
	return curves, parallel.For(ctx, len(curves), func(i int) (err error) {
		if curves[i], err = parseDescent(ctx, lines[i]); err != nil {
			return fmt.Errorf("the table of descents has %q: %w", lines[i], err)
		}
		return nil
	})
}

func parseDescent(ctx context.Context, line string) (Curve, error) {
	var (
		kind         Kind
		model        string
		lower, upper int
	)
	if _, err := fmt.Sscan(line, &kind, &model, &lower, &upper); err != nil {
		return Curve{}, err
	}
	parsed, err := notation.Parse(model)
	if err != nil {
		return Curve{}, err
	}
	curve, err := labelled(ctx, kind, parsed.Elliptic, nil)
	if lower == upper || lower >= HighRank {
		curve.Rank, curve.AtLeast = lower, lower < upper
	}
	return curve, err
}

// WriteDescents writes the first count rows of the table of descents, compressed. It
// runs the PARI/GP program at gp, of version 2.15 or later.
func WriteDescents(ctx context.Context, w io.Writer, gp string, count int) error {
	curves, err := descentMix().Draw(ctx, count)
	if err != nil {
		return err
	}
	zipped, err := gzip.NewWriterLevel(w, gzip.BestCompression)
	if err != nil {
		return err
	}
	fmt.Fprintln(zipped, descentHeader)
	err = parallel.Ordered(ctx, slices.Chunk(curves, descentChunk),
		func(ctx context.Context, chunk []Curve) ([]byte, error) { return descend(ctx, gp, chunk) },
		func(rows []byte) error {
			_, err := zipped.Write(rows)
			return errors.Join(err, zipped.Flush())
		})
	return errors.Join(err, zipped.Close())
}

func descend(ctx context.Context, gp string, curves []Curve) ([]byte, error) {
	var script, stderr bytes.Buffer
	for _, c := range curves {
		fmt.Fprintf(&script, "setrand(1); r = ellrank(ellinit(%[2]v)); print(\"%[1]s %[2]v \", r[1], \" \", r[2])\n", c.Kind, c.L.Elliptic())
	}
	command := exec.CommandContext(ctx, gp, "-q", "-f", "-s", "64M", "-D", "parisizemax=1G", "-D", "debugmem=0", "-D", "nbthreads=1")
	command.Stdin, command.Stderr = &script, &stderr
	rows, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("running PARI/GP: %w", err)
	}
	// gp carries on after an error in a line, and exits 0.
	if got := bytes.Count(rows, []byte("\n")); got != len(curves) {
		return nil, fmt.Errorf("PARI/GP bounded %d ranks of %d: %s", got, len(curves), &stderr)
	}
	return rows, nil
}
