package trainer

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"log/slog"
	"maps"
	"path/filepath"
	"time"

	"github.com/rootnum/rootnum/configs"
	"github.com/rootnum/rootnum/internal/store"
	"github.com/rootnum/rootnum/trainer/dataset"
	"github.com/rootnum/rootnum/trainer/fit"
	"github.com/rootnum/rootnum/trainer/nn"
)

// Candidate is a trained model that has not been published.
type Candidate struct {
	*store.Model
	Network *nn.Network
	Data    Data

	recipe    configs.Recipe
	family    Family
	recurrent bool
	source    Source
	// checkpoint is the file that could make it again without training, or "".
	checkpoint string
}

// Build trains, calibrates, scores and exports the model of a recipe.
func Build(ctx context.Context, recipe configs.Recipe, source Source) (*Candidate, error) {
	family, plan, err := PlanOf(recipe)
	if err != nil {
		return nil, err
	}
	card := plan.Card
	data, err := family.Data(ctx, recipe, &card, source)
	if err != nil {
		return nil, err
	}
	if card.Data, err = describe(data); err != nil {
		return nil, err
	}
	if card.Recipe, err = json.Marshal(recipe); err != nil {
		return nil, err
	}
	job := fit.Job{
		Layers: plan.Layers, Scale: plan.Scale, Training: recipe.Training, Seed: recipe.Seed,
		Train: data.Parts[dataset.Train], Validation: data.Parts[dataset.Validation],
		OnEpoch: logEpochs(recipe),
	}
	if source.Cache != "" {
		sum := sha256.Sum256(append([]byte(card.Data.SHA256), card.Recipe...))
		job.Checkpoint = filepath.Join(source.Cache, fmt.Sprintf("%s-%x.checkpoint", recipe.Name, sum[:8]))
	}
	network, err := fit.Network(ctx, job)
	if err != nil {
		return nil, err
	}
	if err := fit.Calibrate(ctx, network, job.Validation); err != nil {
		return nil, err
	}
	card.Range, card.Parameters = data.Range, network.Parameters()
	if card.Metrics, err = scoreParts(ctx, network, data); err != nil {
		return nil, err
	}
	if plan.Finish != nil {
		if err := plan.Finish(ctx, network, &card); err != nil {
			return nil, err
		}
	}
	model, err := store.Seal(card, network.ONNX(recipe.Name))
	if err != nil {
		return nil, err
	}
	return &Candidate{model, network, data, recipe, family, plan.Recurrent, source, job.Checkpoint}, nil
}

// describe counts and hashes the rows, and refuses a split with an empty part.
func describe(data Data) (store.Data, error) {
	about := store.Data{Source: data.Source, Labels: data.Labels}
	for _, rows := range data.Parts {
		about.Rows += rows.Len()
	}
	hash := sha256.New()
	for _, rows := range data.Parts {
		if rows.Len() == 0 {
			return about, fmt.Errorf("%d labelled rows are too few to split for training, validation, holdout and test", about.Rows)
		}
		for chunk := range nn.Chunks(rows) {
			if err := binary.Write(hash, binary.LittleEndian, chunk.Features); err != nil {
				return about, err
			}
			fmt.Fprint(hash, chunk.Classes)
		}
	}
	about.SHA256 = hex.EncodeToString(hash.Sum(nil))
	return about, nil
}

func scoreParts(ctx context.Context, network *nn.Network, data Data) (map[string]store.Metrics, error) {
	parts := map[string]nn.Rows{store.Validation: data.Parts[dataset.Validation], store.Test: data.Parts[dataset.Test]}
	maps.Copy(parts, data.Others)
	metrics := map[string]store.Metrics{}
	for name, rows := range parts {
		var err error
		if metrics[name], err = fit.Score(ctx, network, rows); err != nil {
			return nil, err
		}
	}
	return metrics, nil
}

// logEpochs shows progress every few seconds, and every epoch when debugging.
func logEpochs(recipe configs.Recipe) func(fit.Epoch) bool {
	shown := time.Now()
	return func(e fit.Epoch) bool {
		level := slog.LevelDebug
		if time.Since(shown) > 5*time.Second {
			level, shown = slog.LevelInfo, time.Now()
		}
		slog.Log(context.Background(), level, "training", "model", recipe.Name, "epoch", e.Number, "of", recipe.Training.Epochs,
			"loss", float32(e.TrainingLoss), "validation_loss", float32(e.Validation.LogLoss), "validation_accuracy", float32(e.Validation.Accuracy))
		return true
	}
}
