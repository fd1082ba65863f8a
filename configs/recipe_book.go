package configs

import (
	"bytes"
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

//go:embed recipes/*.yaml
var recipeFiles embed.FS

// Recipes is a list of recipes with distinct names.
//
// A recipe file is a YAML list of entries, applied in order. An entry sets its
// keys in every recipe that its name stands for, and leaves their other keys
// alone. A name may hold {a,b} choices, and a name with * stands for the recipes
// so far that match it. A new name starts empty, or as a copy of the recipe that
// the key "like" names.
type Recipes []Recipe

// maxRecipes stops a name with many choices from filling the memory.
const maxRecipes = 4096

type recipeEntry struct {
	Recipe `yaml:",inline"`
	Like   string `yaml:"like"`
	// Family is another key for the architecture.
	Family string `yaml:"family"`
}

// BuiltinRecipes returns the recipes that ship with the program.
func BuiltinRecipes() (Recipes, error) {
	files, err := fs.Glob(recipeFiles, "recipes/*.yaml")
	if err != nil {
		return nil, err
	}
	var all Recipes
	for _, file := range files {
		text, err := recipeFiles.ReadFile(file)
		if err != nil {
			return nil, err
		}
		// Each file starts afresh, so that its patterns reach no other architecture.
		var own Recipes
		if _, err := own.apply(text); err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		all = append(all, own...)
	}
	return all, nil
}

// apply reads a recipe file into the list, and returns the names that it touched.
func (rs *Recipes) apply(text []byte) (touched []string, err error) {
	entries, nodes, err := parseRecipes(text)
	if err != nil {
		return nil, err
	}
	for i, entry := range entries {
		names, err := rs.applyEntry(entry, nodes[i])
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", nodes[i].Line, err)
		}
		touched = appendNew(touched, names)
	}
	return touched, nil
}

// parseRecipes reads the file twice, since only a decoder refuses unknown keys, and
// only a node can be laid over a value.
func parseRecipes(text []byte) (entries []recipeEntry, nodes []*yaml.Node, err error) {
	var document yaml.Node
	if err := yaml.Unmarshal(text, &document); err != nil {
		return nil, nil, err
	}
	if len(document.Content) == 0 || len(document.Content[0].Content) == 0 {
		return nil, nil, errors.New("the file has no recipes")
	}
	list, strict := document.Content[0], yaml.NewDecoder(bytes.NewReader(text))
	if list.Kind != yaml.SequenceNode {
		return nil, nil, errors.New(`a recipe file is a list, so each entry starts with "- name:"`)
	}
	strict.KnownFields(true)
	if err := strict.Decode(&entries); err != nil {
		return nil, nil, err
	}
	if len(entries) != len(list.Content) {
		return nil, nil, errors.New("the file has an empty entry")
	}
	if !errors.Is(strict.Decode(new(yaml.Node)), io.EOF) {
		return nil, nil, errors.New("a recipe file is one YAML document")
	}
	return entries, list.Content, nil
}

func (rs *Recipes) applyEntry(entry recipeEntry, keys *yaml.Node) ([]string, error) {
	names, err := rs.names(entry.Name)
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		if name == "" {
			return nil, errors.New("an entry needs a name")
		}
		at := rs.index(name)
		if at < 0 {
			at, *rs = len(*rs), append(*rs, Recipe{})
		}
		recipe := &(*rs)[at]
		if entry.Like != "" {
			if *recipe, err = rs.Get(entry.Like); err != nil {
				return nil, err
			}
		}
		if err := keys.Decode(recipe); err != nil {
			return nil, err
		}
		recipe.Name, recipe.Architecture = name, cmp.Or(entry.Architecture, entry.Family, recipe.Architecture)
	}
	return names, nil
}

func (rs Recipes) index(name string) int {
	return slices.IndexFunc(rs, func(r Recipe) bool { return r.Name == name })
}

// Names lists the recipes' names.
func (rs Recipes) Names() []string {
	names := make([]string, len(rs))
	for i, recipe := range rs {
		names[i] = recipe.Name
	}
	return names
}

// Get returns the recipe with exactly this name.
func (rs Recipes) Get(name string) (Recipe, error) {
	at := rs.index(name)
	if at < 0 {
		return Recipe{}, fmt.Errorf("no recipe is named %q", name)
	}
	return rs[at], nil
}

// Select returns the recipes that the names and patterns stand for, each once.
func (rs Recipes) Select(patterns ...string) (Recipes, error) {
	var all []string
	for _, pattern := range patterns {
		names, err := rs.names(pattern)
		if err != nil {
			return nil, err
		}
		all = appendNew(all, names)
	}
	selected := make(Recipes, len(all))
	for i, name := range all {
		var err error
		if selected[i], err = rs.Get(name); err != nil {
			return nil, err
		}
	}
	return selected, nil
}

// names spells out a pattern's choices, and replaces each wildcard by its matches.
func (rs Recipes) names(pattern string) ([]string, error) {
	before, rest, _ := strings.Cut(pattern, "{")
	if choices, after, ok := strings.Cut(rest, "}"); ok {
		var all []string
		for choice := range strings.SplitSeq(choices, ",") {
			names, err := rs.names(before + choice + after)
			if err != nil {
				return nil, err
			}
			if all = append(all, names...); len(all) > maxRecipes {
				return nil, fmt.Errorf("a name stands for more than %d recipes", maxRecipes)
			}
		}
		return all, nil
	}
	if !strings.ContainsAny(pattern, "*?[") {
		return []string{pattern}, nil
	}
	var matches []string
	for _, recipe := range rs {
		if ok, _ := path.Match(pattern, recipe.Name); ok {
			matches = append(matches, recipe.Name)
		}
	}
	if matches == nil {
		return nil, fmt.Errorf("no recipe matches %q", pattern)
	}
	return matches, nil
}

func appendNew(list, names []string) []string {
	for _, name := range names {
		if !slices.Contains(list, name) {
			list = append(list, name)
		}
	}
	return list
}
