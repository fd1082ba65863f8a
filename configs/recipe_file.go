package configs

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"go.yaml.in/yaml/v3"
)

// ReadRecipes returns the built-in recipes as a file changes them, and the names that
// it touched. An empty path is no file.
func ReadRecipes(path string) (book Recipes, touched []string, err error) {
	if book, err = BuiltinRecipes(); err != nil || path == "" {
		return book, nil, err
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, nil, err
	}
	if touched, err = book.apply(text); err != nil {
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	// A scheduler's working directory is arbitrary, so paths start at the file.
	for i, recipe := range book {
		if isRelative(recipe.Data) {
			book[i].Data = filepath.Join(filepath.Dir(path), recipe.Data)
		}
	}
	return book, touched, nil
}

// isRelative reports whether a recipe's data is a path that depends on a directory.
func isRelative(data string) bool { return data != "" && data != "-" && !filepath.IsAbs(data) }

// Write prints a file from which ReadRecipes gives these recipes, wherever it is kept.
func (rs Recipes) Write(w io.Writer) error {
	builtin, err := BuiltinRecipes()
	if err != nil {
		return err
	}
	entries := make([]yaml.Node, len(rs))
	for i, recipe := range rs {
		if isRelative(recipe.Data) {
			if recipe.Data, err = filepath.Abs(recipe.Data); err != nil {
				return err
			}
		}
		var base yaml.Node
		namesake, _ := builtin.Get(recipe.Name) // a new name starts empty
		if err := errors.Join(entries[i].Encode(recipe), base.Encode(namesake)); err != nil {
			return err
		}
		spellOutZeros(&entries[i], &base)
	}
	return yaml.NewEncoder(w).Encode(entries)
}

// spellOutZeros adds to a mapping the keys that only its base has. They were left out
// for being zero, and a key that is left out keeps the base's value.
func spellOutZeros(mapping, base *yaml.Node) {
	values := map[string]*yaml.Node{}
	for pair := range slices.Chunk(mapping.Content, 2) {
		values[pair[0].Value] = pair[1]
	}
	for pair := range slices.Chunk(base.Content, 2) {
		key, theirs := pair[0], pair[1]
		ours := values[key.Value]
		if ours == nil {
			ours = zeroLike(theirs)
			mapping.Content = append(mapping.Content, key, ours)
		}
		spellOutZeros(ours, theirs)
	}
}

func zeroLike(node *yaml.Node) *yaml.Node {
	switch node.ShortTag() {
	case "!!map", "!!str":
		return &yaml.Node{Kind: node.Kind, Tag: node.Tag}
	case "!!bool":
		return &yaml.Node{Kind: yaml.ScalarNode, Value: "false"}
	}
	return &yaml.Node{Kind: yaml.ScalarNode, Value: "0"}
}
