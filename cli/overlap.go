package cli

import (
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// outputFlags name the files that a command writes. Any other flag whose help calls
// its value a `file`, or whose value is @FILE, names an input.
var outputFlags = []string{"out", "report", "plot", "table"}

// protectInputs refuses to run a command whose output, standard output included, is one
// of its inputs under any name. It runs for every command, and again with more for one
// that has inputs beside its flags.
func protectInputs(command *cobra.Command, more ...string) error {
	outputs := map[string]fs.FileInfo{"standard output": regularFile("-", command.OutOrStdout())}
	for _, name := range outputFlags {
		if flag := command.Flags().Lookup(name); flag != nil {
			outputs["--"+name] = regularFile(flag.Value.String(), command.OutOrStdout())
		}
	}
	for _, input := range append(inputsOf(command), more...) {
		in := regularFile(input, command.InOrStdin())
		for name, out := range outputs {
			if !os.SameFile(in, out) {
				continue
			} else if input == "-" {
				input = "that comes on standard input"
			}
			return usageError("%s would replace the input %s", name, input)
		}
	}
	return nil
}

func inputsOf(command *cobra.Command) (paths []string) {
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		kind, _ := pflag.UnquoteUsage(flag)
		if path, ok := strings.CutPrefix(flag.Value.String(), "@"); ok && kind != "file" {
			paths = append(paths, path)
		} else if kind == "file" && !slices.Contains(outputFlags, flag.Name) {
			paths = append(paths, flag.Value.String())
		}
	})
	return paths
}

// regularFile describes the file at path, or for "-" the one behind a standard stream.
// It is nil if there is none, or if that is a terminal or the like, which holds nothing.
func regularFile(path string, standard any) fs.FileInfo {
	info, err := os.Stat(path)
	if file, ok := standard.(*os.File); ok && path == "-" {
		info, err = file.Stat()
	}
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	return info
}
