package predict

import (
	"context"
	"slices"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/analytic"
	"github.com/rootnum/rootnum/arith/feature"
	"github.com/rootnum/rootnum/engine/input"
	"github.com/rootnum/rootnum/engine/problem"
	"github.com/rootnum/rootnum/engine/store"
)

// inquiry is one prediction under way.
type inquiry struct {
	*Subject
	engine  *Engine
	request input.Request
	models  Models
	// visible is the L-function as far as max_prime lets models and sums read it.
	visible *arith.LFunction
	scope   *Scope
	given   feature.Given

	// listed are the models whose predictions the answer will show.
	listed []*Model
	// made remembers predictions, which the headline and the list share.
	made []Prediction
}

// Predict is the Job that finds a root number and rank.
func (e *Engine) Predict(ctx context.Context, request input.Request) (Plan[*Answer], error) {
	in, err := e.inquire(ctx, request)
	if err != nil {
		return Plan[*Answer]{}, err
	}
	return in.plan(), nil
}

// inquire resolves a request and chooses its models.
func (e *Engine) inquire(ctx context.Context, request input.Request) (in *inquiry, err error) {
	in = &inquiry{engine: e, request: request, given: feature.Given{Effort: request.Effort}}
	if err := e.CheckOptions(request); err != nil {
		return nil, err
	}
	if !wantsNoModel(request.Models) {
		in.models = e.Catalog.Models()
	}
	if in.Subject, err = e.parse(ctx, request); err != nil {
		return nil, err
	}
	if err := e.checkMaxPrime(in.L, request.MaxPrime); err != nil {
		return nil, err
	}
	if err := e.reduce(ctx, in.Subject, request); err != nil {
		return nil, err
	}
	in.visible, in.given.RootNumber = in.L, in.RootNumber.sign()
	if request.MaxPrime != 0 {
		in.visible = in.L.Truncate(request.MaxPrime)
	}
	in.scope = NewScope(in.visible)
	if in.listed, err = in.list(ctx); err != nil {
		return nil, err
	}
	return in, nil
}

func (in *inquiry) plan() Plan[*Answer] {
	maxPrime, _ := analytic.RankPrimes(in.L, in.engine.Analytic)
	maxPrime = max(maxPrime, in.sumBound())
	for _, m := range in.listed {
		maxPrime = max(maxPrime, m.Card.Feature.MaxPrime(in.visible))
	}
	return Plan[*Answer]{in.L, maxPrime, func(ctx context.Context) (*Answer, error) {
		if err := in.engine.computeTraces(ctx, in.L, maxPrime); err != nil {
			return nil, err
		}
		return in.answer(ctx)
	}}
}

// CheckOptions refuses the parts of a request that are wrong whatever its curve.
func (e *Engine) CheckOptions(request input.Request) error {
	if request.MaxPrime == 1 {
		return problem.New(problem.InvalidRequest, "max_prime must be at least 2")
	}
	if request.Effort < 0 || request.Effort > feature.MaxEffort {
		return problem.New(problem.InvalidRequest, "effort must be from 1 to %d", feature.MaxEffort)
	}
	if err := checkSums(request.Sums); err != nil || len(request.Models) == 0 || wantsNoModel(request.Models) {
		return err
	}
	return e.Catalog.Models().Check(request.Models)
}

// computeTraces gets at once the a_p that the steps of an answer will share.
func (e *Engine) computeTraces(ctx context.Context, l *arith.LFunction, maxPrime uint64) error {
	if err := admitPrimes(ctx, l, maxPrime); err != nil {
		return err
	}
	defer e.timed("traces")()
	_, err := l.Traces(ctx, min(maxPrime, l.MaxPrime()))
	return err
}

// list returns the models asked for, or by default one for each task: the best of
// the paper's small networks where one is in range, and else the best there is.
func (in *inquiry) list(ctx context.Context) (listed []*Model, err error) {
	if len(in.request.Models) > 0 {
		return in.asked(ctx)
	}
	for _, task := range []store.Task{store.RootNumber, store.Rank} {
		m, err := in.best(ctx, task, isBins)
		if m == nil && err == nil {
			m, err = in.bestNetwork(ctx, task)
		}
		if err != nil {
			return nil, err
		}
		if m != nil {
			listed = append(listed, m)
		}
	}
	return listed, nil
}

func (in *inquiry) answer(ctx context.Context) (a *Answer, err error) {
	a = &Answer{Identity: in.Identity, Conductor: (*store.Integer)(in.L.Conductor()), Bad: in.bad}
	if curve := in.L.Elliptic(); curve != nil {
		a.CM = curve.CM()
	}
	if in.minimal != nil {
		a.MinimalModel = make([]string, 5)
		for i, coefficient := range in.minimal.AInvariants() {
			a.MinimalModel[i] = coefficient.String()
		}
	}
	if a.RootNumber, a.Rank, err = in.headline(ctx); err != nil {
		return nil, err
	}
	if a.MestreNagao, a.Sums, err = in.sums(ctx); err != nil {
		return nil, err
	}
	if a.Predictions, err = in.predictions(ctx); err != nil {
		return nil, err
	}
	return a, nil
}

// predictions runs the listed models. By default it also shows any other that the
// headline consulted.
func (in *inquiry) predictions(ctx context.Context) ([]Prediction, error) {
	predictions := make([]Prediction, 0, len(in.listed))
	for _, m := range in.listed {
		p, err := in.infer(ctx, m)
		if err != nil && problem.CodeOf(err) != problem.Internal && !problem.Interrupts(err) && !slices.Contains(in.request.Models, m.Card.Name) {
			continue // only a model asked for by name must run
		} else if err != nil {
			return nil, err
		}
		predictions = append(predictions, p)
	}
	if len(in.request.Models) == 0 {
		return append(predictions[:0], in.made...), nil
	}
	return predictions, nil
}

func (in *inquiry) infer(ctx context.Context, m *Model) (Prediction, error) {
	card := m.Card
	if i := slices.IndexFunc(in.made, func(p Prediction) bool { return p.Model == card.Name }); i >= 0 {
		return in.made[i], nil
	}
	if card.Feature.RootNumber && in.given.RootNumber == 0 {
		return Prediction{}, problem.New(problem.InvalidRequest, "model %s takes the root number as an input, and that is not known", card.Name)
	}
	if err := admit(ctx, card.Feature.Kind == feature.Window || card.Feature.Kind == feature.Prefix); err != nil {
		return Prediction{}, err
	}
	if err := admitPrimes(ctx, in.L, card.Feature.MaxPrime(in.visible)); err != nil {
		return Prediction{}, err
	}
	breach, err := in.scope.Breach(ctx, &card.Range)
	if err != nil {
		return Prediction{}, err
	}
	defer in.engine.timed("model")()
	p, err := m.Infer(ctx, in.visible, in.given)
	if err != nil {
		return p, err
	}
	p.InRange, p.Caveat = breach == None, in.scope.Describe(breach, &card.Range)
	in.made = append(in.made, p)
	return p, nil
}
