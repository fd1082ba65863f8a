package cli

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/rootnum/rootnum/engine/input"
	"github.com/rootnum/rootnum/internal/durable"
)

const receiptFormat = 1

// A receipt says which shard of which run a file is, since CSV and .npy have no room
// for that. It lies beside the file, and is hidden so that wildcards pass it by.
type receipt struct {
	Format int    `json:"format"`
	Shard  string `json:"shard"`
	// Run is a checksum of the command, its options and the rows of all its shards.
	Run string `json:"run"`
	// SHA256 is that of the shard's file.
	SHA256 string `json:"sha256"`
	// Top is how many winners a search keeps.
	Top int `json:"top,omitempty"`
}

func receiptPath(path string) string {
	dir, name := filepath.Split(path)
	return dir + "." + name + ".shard"
}

// incidentalFlags may differ among the shards of one run.
var incidentalFlags = []string{"shard", "out", "format", "file", "family", "config", "store", "log-level", "log-format"}

// runDigest is the checksum of a run, as far as it has read.
type runDigest struct {
	hash.Hash
	top int
}

func newRunDigest(command *cobra.Command, defaults input.Request) runDigest {
	d := runDigest{Hash: sha256.New()}
	fmt.Fprintln(d, command.Name())
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		if value := flag.Value.String(); value != flag.DefValue && !slices.Contains(incidentalFlags, flag.Name) {
			fmt.Fprintln(d, flag.Name, value)
		}
	})
	d.add(defaults)
	return d
}

// add leaves out a request that JSON cannot hold, which every shard does alike.
func (d runDigest) add(request input.Request) { _ = json.NewEncoder(d).Encode(request) }

// writeReceipt vouches for the finished shard at path.
func (d runDigest) writeReceipt(path string, part shard) error {
	sum, err := checksumOf(path)
	if err != nil {
		return err
	}
	text, err := json.Marshal(receipt{receiptFormat, part.String(), hex.EncodeToString(d.Sum(nil)), sum, d.top})
	if err != nil {
		return err
	}
	return durable.WriteFile(receiptPath(path), append(text, '\n'))
}

func checksumOf(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	digest := sha256.New()
	_, err = io.Copy(digest, file)
	return hex.EncodeToString(digest.Sum(nil)), err
}

// checkReceipts sees that the files are all the shards of one run, in order. It reports
// whether they have receipts, which those written to standard output do not, and a search's top.
func checkReceipts(paths []string) (vouched bool, top int, err error) {
	var run, without string
	for i, path := range paths {
		text, err := os.ReadFile(receiptPath(path))
		if errors.Is(err, fs.ErrNotExist) {
			without = path
			continue
		} else if err != nil {
			return false, 0, err
		}
		var r receipt
		if err := json.Unmarshal(text, &r); err != nil || r.Format != receiptFormat {
			return false, 0, fmt.Errorf("%s is not a shard's receipt of format %d", receiptPath(path), receiptFormat)
		}
		sum, err := checksumOf(path)
		switch want := (shard{i, len(paths)}); {
		case err != nil:
			return false, 0, err
		case sum != r.SHA256:
			return false, 0, fmt.Errorf("%s is not the file that shard %s wrote there: run that shard again, with --out", path, r.Shard)
		case r.Shard != want.String():
			return false, 0, fmt.Errorf("%s is shard %s, and not %s", path, r.Shard, &want)
		case vouched && r.Run != run:
			return false, 0, fmt.Errorf("%s is of another run than the shards before it: its curves or options differ", path)
		}
		run, top, vouched = r.Run, r.Top, true
	}
	if vouched && without != "" {
		return false, 0, fmt.Errorf("%s is not known to be of the same run: it lacks the receipt %s that --shard with --out leaves", without, receiptPath(without))
	} else if !vouched {
		slog.Warn("the shards have no receipts, so they are not known to be all of one run")
	}
	return vouched, top, nil
}
