package trainer

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"

	"github.com/rootnum/rootnum/engine/store"
	"github.com/rootnum/rootnum/trainer/dataset"
	"github.com/rootnum/rootnum/trainer/dataset/labelled"
	"github.com/rootnum/rootnum/trainer/nn"
)

// Source is where an architecture finds its data.
type Source struct {
	// Examples are the user's own, and Summary describes their file. When they are
	// nil, the architecture uses its built-in data.
	Examples []dataset.Example
	labelled.Summary
	// Cache is the directory of features and checkpoints, or "" for none.
	Cache string
}

// ReadSource reads a file to train on. With no path, the source is the built-in data.
func ReadSource(ctx context.Context, reader labelled.Reader, path, cacheDir string) (source Source, err error) {
	if source.Cache = cacheDir; path != "" {
		source.Examples, source.Summary, err = reader.Examples(ctx, path)
	}
	return source, err
}

// Data is what a model is trained and scored on.
type Data struct {
	dataset.Parts
	// Others are further rows to score, under their names in the card's metrics.
	Others map[string]nn.Rows
	// Range is the kind of L-function that the rows cover.
	Range store.Range
	// Source and Labels tell the card's reader where the rows and their labels came from.
	Source, Labels string
}

// ownData describes a user's own examples, and has no rows yet.
func ownData(examples []dataset.Example) Data {
	return Data{
		Range:  dataset.RangeOf(examples),
		Source: "a file of the user's own",
		Labels: "as given in that file; a missing root number comes from the rank, or else from the equation",
	}
}

// describe counts and hashes the rows, and refuses a split with an empty part.
func describe(data Data) (store.Data, error) {
	about := store.Data{Source: data.Source, Labels: data.Labels}
	for _, rows := range data.Parts {
		about.Rows += rows.Len()
	}
	hash := sha256.New()
	for _, rows := range data.Parts {
		if rows.Len() == 0 {
			return about, fmt.Errorf("%d labelled rows are too few to split for training, validation, holdout and test", about.Rows)
		}
		for chunk := range nn.Chunks(rows) {
			if err := binary.Write(hash, binary.LittleEndian, chunk.Features); err != nil {
				return about, err
			}
			fmt.Fprint(hash, chunk.Classes)
		}
	}
	about.SHA256 = hex.EncodeToString(hash.Sum(nil))
	return about, nil
}
