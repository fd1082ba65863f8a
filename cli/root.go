// Package cli is the rootnum command: flags, wiring and exit statuses. Results
// go to standard output, and progress and logs to standard error.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/rootnum/rootnum/configs"
	"github.com/rootnum/rootnum/engine/input"
	"github.com/rootnum/rootnum/engine/store"
	"github.com/rootnum/rootnum/onnx/ort"
)

// Exit statuses.
const (
	statusFailed      = 1
	statusUsage       = 2
	statusRejected    = 3 // training finished, but a candidate was not promoted
	statusBadRows     = 4 // some rows had errors, and the rest were answered
	statusInterrupted = 130
)

// exitError is an error with an exit status of its own.
type exitError struct {
	status int
	error
}

func (e exitError) Unwrap() error { return e.error }

func usageError(format string, args ...any) error {
	return exitError{statusUsage, fmt.Errorf(format, args...)}
}

// app is what every command shares. It is filled in before any RunE.
type app struct {
	settings *configs.Settings
	store    *store.Store
	// contract is the text of openapi.yaml.
	contract []byte
	// labelled is how a labelled file is read.
	labelled input.Settings
}

// version is set by the linker in a release archive.
var version string

// Main runs the command line and returns its exit status.
func Main(contract []byte) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A second signal kills at once.
	context.AfterFunc(ctx, stop)
	a := app{contract: contract}
	return a.run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
}

func (a *app) run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := a.rootCommand()
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	command, _, _ := root.Find(args) // Execute reports what is wrong with them
	err := execute(ctx, root, command.Name() == "serve")
	if err == nil {
		return 0
	}
	if ctx.Err() != nil {
		fmt.Fprintln(stderr, "rootnum: interrupted")
		return statusInterrupted
	}
	fmt.Fprintln(stderr, "rootnum:", err)
	status := statusFailed
	if exit, ok := errors.AsType[exitError](err); ok {
		status = exit.status
	} else if a.settings == nil {
		status = statusUsage // cobra refused the arguments before anything ran
	}
	if status == statusUsage {
		fmt.Fprintf(stderr, "See '%s --help'.\n", command.CommandPath())
	}
	return status
}

// interruptGrace is how long an interrupted command has to save a checkpoint and tidy up.
const interruptGrace = time.Second

// execute gives up on an interrupted command that does not end, as when it waits to open a
// pipe, to write to a full one or to take a lock. Every file is written so as to survive
// that. A server is instead given the time to finish its requests.
func execute(ctx context.Context, root *cobra.Command, patient bool) error {
	ended := make(chan error, 2)
	if !patient {
		defer context.AfterFunc(ctx, func() {
			time.Sleep(interruptGrace)
			ended <- ctx.Err()
		})()
	}
	go func() { ended <- root.ExecuteContext(ctx) }()
	return <-ended
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "rootnum",
		Short: "Root numbers and ranks of elliptic curves and low-degree L-functions",
		Example: `  rootnum predict '[0,0,1,-1,0]' 389a1 'y^2 + (x^3+1)y = x^2 + x'
  rootnum predict --file curves.csv --format csv
  rootnum serve`,
		Version:           buildVersion(),
		SilenceErrors:     true,
		SilenceUsage:      true,
		PersistentPreRunE: a.setUp,
	}
	flags := root.PersistentFlags()
	flags.String("config", "", "YAML `file` of settings (or ROOTNUM_CONFIG)")
	flags.String("store", "", "model store `directory` (default rootnum/models in your configuration directory)")
	flags.String("log-level", "info", "debug, info, warn or error")
	flags.String("log-format", "text", "text or json")
	flags.Float64("budget-factoring", 1, "work spent factoring each discriminant, as a multiple of the default")
	flags.Float64("budget-analytic", 1, "work spent on each L-series, as a multiple of the default")
	root.AddCommand(a.commands()...)
	return root
}

func (a *app) setUp(command *cobra.Command, _ []string) error {
	flags := command.Flags()
	if err := errors.Join(command.ValidateRequiredFlags(), command.ValidateFlagGroups()); err != nil {
		return err
	}
	config := cmp.Or(flags.Lookup("config").Value.String(), os.Getenv("ROOTNUM_CONFIG"))
	if err := protectInputs(command, config); err != nil {
		return err
	}
	settings, err := configs.Load(config, flags)
	if err != nil {
		return err
	}
	var level slog.Level
	if err := level.UnmarshalText([]byte(settings.Log.Level)); err != nil {
		return err
	}
	options := &slog.HandlerOptions{Level: level}
	var handler slog.Handler = slog.NewTextHandler(command.ErrOrStderr(), options)
	if settings.Log.Format == "json" {
		handler = slog.NewJSONHandler(command.ErrOrStderr(), options)
	}
	slog.SetDefault(slog.New(handler))
	ort.UseLibrary(settings.ONNXRuntime)
	a.settings, a.store = settings, store.Open(settings.Store)
	return nil
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}
