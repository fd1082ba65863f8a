package cli

import (
	"log/slog"
	"net"

	"github.com/spf13/cobra"

	"github.com/rootnum/rootnum/api"
	"github.com/rootnum/rootnum/engine/predict"
)

func (a *app) serveCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "serve",
		Short: "Answer over HTTP",
		Long: `Serve the API, its documentation at /docs, and a page for people at /.
The server follows promotions in the store, and finishes its requests on SIGTERM.`,
		Example: `  rootnum serve
  ROOTNUM_TOKENS=secret rootnum serve --addr :8080 --store /var/lib/rootnum --log-format json`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			catalog, err := predict.NewCatalog(a.store)
			if err != nil {
				return err
			}
			listener, err := net.Listen("tcp", a.settings.Addr)
			if err != nil {
				return err
			}
			if !listener.Addr().(*net.TCPAddr).IP.IsLoopback() && len(a.settings.Tokens) == 0 {
				slog.Warn("anyone who can reach this address can use the server; set ROOTNUM_TOKENS to require a token")
			}
			return api.New(a.settings, catalog, a.contract).Serve(command.Context(), listener)
		},
	}
	command.Flags().String("addr", "127.0.0.1:8080", "`address` to listen on")
	return command
}
