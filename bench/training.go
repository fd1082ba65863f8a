//go:build linux

package main

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/rootnum/rootnum/configs"
	"github.com/rootnum/rootnum/trainer"
)

type smallTraining struct {
	network string
	steps   int
	target  float64
}

func (t smallTraining) run(b *bench) {
	recipe, steps := must(trainer.SmallTimingRecipes().Get(t.network)), b.scaled(t.steps)
	torch := b.runPyTorch(`(\d+)`, "small.py", t.network, "--batch", strconv.Itoa(recipe.Training.Batch), "--steps", strconv.Itoa(steps))
	b.train("the small "+strings.ToUpper(t.network), recipe, steps, torch.by(t.target))
}

type largeTraining struct {
	recipe string
	steps  int
}

func (t largeTraining) run(b *bench) {
	recipe, steps := must(trainer.LargeTimingRecipes().Get(t.recipe)), b.scaled(t.steps)
	shape, rate := recipe.Large, `([\d.]+) samples/s`
	if b.cpu {
		rate = `([\d.]+) samples per CPU second`
	}
	torch := b.runPyTorch(rate, "large.py", strings.Fields(fmt.Sprintf(
		"--primes %d --reducing-blocks %d --filters %d --kernel %d --dropout %v --batch %d --steps %d --threads %d",
		recipe.Feature.Primes, shape.ReducingBlocks, shape.Filters, shape.Kernel, shape.Dropout, recipe.Training.Batch, steps, b.cores))...)
	name := fmt.Sprintf("a large CNN on %s (%d inputs, %d blocks, %d filters of %d)",
		[]string{1: "one core", 2: "two cores"}[b.cores], recipe.Feature.Primes, shape.ReducingBlocks, shape.Filters, shape.Kernel)
	b.train(name, recipe, steps, torch.by(2.5))
}

// train times the steps once, after a few to warm up, as the PyTorch scripts do.
func (b *bench) train(name string, recipe configs.Recipe, steps int, torch rival) {
	step := must(trainer.Stepper(recipe))
	take := func(steps int) {
		for range steps {
			check(step())
		}
	}
	take(max(2, steps/10))
	total := b.once(func() { take(steps) })
	rate := func(sample time.Duration) string { return rounded(1/sample.Seconds()) + " samples/s" }
	b.raceIn(rate, fmt.Sprintf("Training %s, batch %d", name, recipe.Training.Batch), per(total, steps*recipe.Training.Batch), torch)
}
