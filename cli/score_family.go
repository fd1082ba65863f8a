package cli

import (
	"fmt"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/rootnum/rootnum/api"
	"github.com/rootnum/rootnum/arith/family/sieve"
	"github.com/rootnum/rootnum/arith/feature"
	"github.com/rootnum/rootnum/engine/input"
	"github.com/rootnum/rootnum/engine/predict"
	"github.com/rootnum/rootnum/engine/problem"
	"github.com/rootnum/rootnum/engine/report"
	"github.com/rootnum/rootnum/engine/search"
	"github.com/rootnum/rootnum/engine/serving"
	"github.com/rootnum/rootnum/engine/table"
)

// regionFlags make score a search, and sieveFlags mean nothing without one.
var (
	regionFlags = []string{"height", "numerators", "denominators"}
	sieveFlags  = []string{"root-number", "certify", "effort", "learned"}
)

func addSearchFlags(command *cobra.Command, r *input.Search) {
	flags := command.Flags()
	flags.Int64Var(&r.Height, "height", 0, "search the family at every t = a/b with |a| and b at most `H`")
	flags.StringVar(&r.Numerators, "numerators", "", "search a box instead: the `range` of a, such as -1000..1000")
	flags.StringVar(&r.Denominators, "denominators", "", "the box's `range` of b (default 1)")
	flags.IntVar(&r.RootNumber, "root-number", 0, "in a search, keep to fibres whose root number is `W`, 1 or -1")
	flags.BoolVar(&r.Certify, "certify", false, "find points and bounds on the ranks of a search's winners")
	flags.BoolVar(&r.Learned, "learned", false, "order a search's finalists by the rank that a model expects, and not by the sum")
	flags.IntVar(&r.Effort, "effort", feature.DefaultEffort, fmt.Sprintf("from 1 to %d; at each step a search's cuts keep four times as many, and --certify works harder", feature.MaxEffort))
}

// searchFamily writes the best fibres of a region.
func (a *app) searchFamily(command *cobra.Command, from curves, to results, request input.Search) (err error) {
	if from.defaults.Character != 0 {
		return usageError("--character has no place in a search, whose sums are of the curves themselves")
	} else if from.defaults.Twist != "" {
		return usageError("--twist has no place in a search; twist the family's equation instead")
	}
	engine := predict.NewEngine(nil, a.settings.Budget)
	if request.Certify || request.Learned {
		if engine.Catalog, err = serving.NewCatalog(a.store); err != nil {
			return err
		}
	}
	request.Family = from.fibres.family
	job, err := search.New(engine, request)
	if err != nil {
		return exitError{statusUsage, err}
	}
	job.Shard, job.Shards = from.shard.parts()
	checkpoint := job.KeepCheckpoint(checkpointPrefix(&to))

	var winners *search.Winners
	layout := report.WinnerTable{Certified: request.Certify, Learned: request.Learned, Readable: to.format == table.Terminal}
	b := bulk[*predict.Answer]{results: to, schema: layout.Schema()}
	b.record = func(row *input.Row, answer *predict.Answer, failure *problem.Problem) table.Record {
		return layout.Record(winners.Of(row), row, answer, failure)
	}
	b.line = func(row *input.Row, answer *predict.Answer, failure *problem.Problem) ([]byte, error) {
		return api.WinnerLine(winners.Of(row), answer, failure)
	}
	progress := startProgress(command.ErrOrStderr(), "fibres")
	defer progress.stop()
	job.Progress = func(p sieve.Progress) { progress.setStage(string(p.Stage), p.Done) }
	// The search runs once the output is open, so that a path that cannot be written fails at once.
	err = b.writeRows(command, progress, func() (rows rowSource, err error) {
		if winners, err = job.Find(command.Context()); err != nil {
			return nil, err
		}
		progress.setStage("", 0)
		for _, note := range winners.Notes {
			slog.Warn(note)
		}
		b.job = winners.Job
		return winners.Rows, nil
	})
	if err == nil && from.shard != (shard{}) && to.toFile() {
		run := newRunDigest(command, input.Request{Family: request.Family})
		run.top = job.Top
		err = run.writeReceipt(to.path, from.shard)
	}
	if err != nil {
		return err
	}
	checkpoint.Remove()
	return progress.verdict("had errors")
}

// checkpointPrefix puts a checkpoint beside the output, or else in the user's cache.
func checkpointPrefix(to *results) string {
	if to.toFile() {
		dir, name := filepath.Split(to.path)
		return dir + "." + name + "."
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return ".rootnum."
	}
	return filepath.Join(dir, "rootnum", "searches") + string(filepath.Separator)
}
