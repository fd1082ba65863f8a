package configs

import (
	"errors"
	"fmt"
	"math/big"
	"os"
	"reflect"
	"strings"

	"github.com/go-viper/mapstructure/v2"
	"go.yaml.in/yaml/v3"
)

// readAsText reads a YAML file with each value as it was typed, like that of a flag or
// a variable. YAML's own guess at a type would turn the token 0123456701 into 21913025.
func readAsText(file string) (values map[string]any, err error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	var root yaml.Node
	if err := yaml.Unmarshal(text, &root); err != nil {
		return nil, err
	}
	if err := markAsText(&root); err != nil {
		return nil, err
	}
	err = root.Decode(&values)
	return values, err
}

func markAsText(node *yaml.Node) error {
	switch tag := node.ShortTag(); {
	case tag == "!!int", tag == "!!float", tag == "!!bool", tag == "!!timestamp":
		node.Tag = "!!str"
	case node.Kind == yaml.ScalarNode && node.Value == "" && (node.Anchor != "" || node.Style&yaml.TaggedStyle != 0):
		// YAML took all of the value for a tag or an anchor, and left nothing.
		return fmt.Errorf("line %d: put quotes round a value that starts with ! or &", node.Line)
	}
	for _, child := range node.Content {
		if err := markAsText(child); err != nil {
			return err
		}
	}
	return nil
}

// fromText gives a value the type of its setting.
func fromText() mapstructure.DecodeHookFunc {
	return mapstructure.ComposeDecodeHookFunc(mapstructure.StringToTimeDurationHookFunc(), mapstructure.StringToSliceHookFunc(","), wholeNumber)
}

// wholeNumber reads 010 as ten and 1e8 as it stands, and refuses 1.5.
func wholeNumber(_, to reflect.Kind, value any) (any, error) {
	text, isText := value.(string)
	if !isText || to != reflect.Int && to != reflect.Int64 {
		return value, nil
	}
	n, ok := new(big.Rat).SetString(strings.TrimSpace(text))
	if !ok || !n.IsInt() || !n.Num().IsInt64() {
		return nil, errors.New("must be a whole number")
	}
	return n.Num().Int64(), nil
}
