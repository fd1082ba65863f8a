package cli

import "github.com/spf13/cobra"

func (a *app) commands() []*cobra.Command {
	return []*cobra.Command{
		a.serveCommand(),
		a.predictCommand(),
		a.tracesCommand(),
		a.featuresCommand(),
		a.scoreCommand(),
		a.boundCommand(),
		mergeCommand(),
		a.plotCommand(),
		a.modelsCommand(),
		a.trainCommand(),
		a.datasetCommand(),
		a.searchCommand(),
		a.evaluateCommand(),
		a.reproduceCommand(),
	}
}
