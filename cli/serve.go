package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/rootnum/rootnum/api"
	"github.com/rootnum/rootnum/engine/serving"
)

func (a *app) serveCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "serve",
		Short: "Answer over HTTP",
		Long: `Serve the API, its documentation at /docs, and a page for people at /.
The server follows promotions in the store, and finishes its requests on SIGTERM.
Off loopback it needs ROOTNUM_TOKENS, or else ROOTNUM_SERVER_OPEN=true.`,
		Example: `  rootnum serve
  ROOTNUM_TOKENS=secret rootnum serve --addr :8080 --store /var/lib/rootnum --log-format json`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			catalog, err := serving.NewCatalog(a.store)
			if err != nil {
				return err
			}
			listener, err := api.Listen(a.settings)
			if errors.Is(err, api.ErrExposed) {
				return exitError{statusUsage, err}
			} else if err != nil {
				return err
			}
			return api.New(a.settings, catalog, a.contract).Serve(command.Context(), listener)
		},
	}
	command.Flags().String("addr", "127.0.0.1:8080", "`address` to listen on")
	return command
}
