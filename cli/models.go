package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/rootnum/rootnum/engine/store"
)

func (a *app) modelsCommand() *cobra.Command {
	models := &cobra.Command{
		Use:   "models",
		Short: "List, inspect, promote and roll back models",
		Example: `  rootnum models list
  rootnum models list cnn-d2-root-full-f3 --store models
  rootnum models show resonance-root
  rootnum models rollback cnn-d2-root-full-f3 --store models`,
		Args: cobra.NoArgs,
		RunE: a.listModels,
	}
	export := &cobra.Command{
		Use:   "export NAME... --out DIR",
		Short: "Copy the card and ONNX file of the version in service to DIR/NAME",
		Args:  cobra.MinimumNArgs(1),
		RunE:  a.exportModels,
	}
	export.Flags().String("out", ".", "`directory` to write into")
	models.AddCommand(export, &cobra.Command{
		Use:   "list [NAME]",
		Short: "List the models in service, or every version of one",
		Args:  cobra.MaximumNArgs(1),
		RunE:  a.listModels,
	}, &cobra.Command{
		Use:   "show NAME [VERSION]",
		Short: "Print a model's card as JSON",
		Args:  cobra.RangeArgs(1, 2),
		RunE:  a.showModel,
	}, &cobra.Command{
		Use:   "promote NAME VERSION",
		Short: "Put a published version in service, whatever its scores",
		Args:  cobra.ExactArgs(2),
		RunE: func(command *cobra.Command, args []string) error {
			if err := a.store.Promote(args[0], args[1]); err != nil {
				return err
			}
			return a.listModels(command, args[:1])
		},
	}, &cobra.Command{
		Use:   "rollback NAME",
		Short: "Undo a model's last promotion",
		Args:  cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if err := a.store.Rollback(args[0]); err != nil {
				return err
			}
			return a.listModels(command, args)
		},
	})
	for _, command := range models.Commands() {
		command.ValidArgsFunction = a.completeModels
	}
	return models
}

func (a *app) completeModels(command *cobra.Command, _ []string, _ string) ([]string, cobra.ShellCompDirective) {
	if err := a.setUp(command, nil); err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	names, _ := a.store.Names() // a shell has nowhere to show the error
	return names, cobra.ShellCompDirectiveNoFileComp
}

func (a *app) listModels(command *cobra.Command, args []string) (err error) {
	names := args
	if len(args) == 0 {
		if names, err = a.store.Names(); err != nil {
			return err
		}
	}
	out := tabwriter.NewWriter(command.OutOrStdout(), 0, 0, 2, ' ', 0)
	fmt.Fprintln(out, "NAME\tVERSION\tSTATE\tTASK\tPARAMETERS\tTEST ACCURACY")
	var problems []error
	for _, name := range names {
		rows, err := a.versionRows(name, len(args) > 0)
		problems = append(problems, err)
		fmt.Fprint(out, strings.Join(rows, ""))
	}
	return errors.Join(append(problems, out.Flush())...)
}

// versionRows describes the version in service, or with all set, every version.
func (a *app) versionRows(name string, all bool) (rows []string, err error) {
	serving, err := a.store.Promoted(name)
	if err != nil {
		return nil, err
	}
	versions := []string{serving}
	if all {
		published, err := a.store.Versions(name)
		if err != nil {
			return nil, err
		}
		versions = append(versions, slices.DeleteFunc(append(published, ""), func(v string) bool { return v == serving })...)
	}
	var problems []error
	for _, version := range versions {
		m, err := a.store.Load(name, version)
		if version == "" && errors.Is(err, store.ErrNotFound) && (!all || len(versions) > 1) {
			continue // a model of the user's own has no embedded version
		} else if err != nil {
			problems = append(problems, err)
			continue
		}
		state := "published"
		if version == "" {
			state = "embedded"
		}
		if version == serving {
			state += ", in service"
		}
		rows = append(rows, fmt.Sprintf("%s\t%s\t%s\t%s\t%d\t%.4f\n",
			name, m.Card.Version, state, m.Card.Task, m.Card.Parameters, m.Card.Metrics[store.Test].Accuracy))
	}
	return rows, errors.Join(problems...)
}

func (a *app) showModel(command *cobra.Command, args []string) error {
	var m *store.Model
	var err error
	if len(args) == 1 {
		m, err = a.store.Current(args[0])
	} else if m, err = a.store.Load(args[0], ""); err != nil || m.Card.Version != args[1] { // it is not the embedded one
		m, err = a.store.Load(args[0], args[1])
	}
	if err != nil {
		return err
	}
	encoder := json.NewEncoder(command.OutOrStdout())
	encoder.SetIndent("", "  ")
	return encoder.Encode(m.Card)
}

func (a *app) exportModels(command *cobra.Command, names []string) error {
	for _, name := range names {
		m, err := a.store.Current(name)
		if err != nil {
			return err
		}
		if err := m.Export(filepath.Join(command.Flag("out").Value.String(), name)); err != nil {
			return err
		}
	}
	return nil
}
