package paper

import (
	"context"
	"fmt"

	"github.com/rootnum/rootnum/engine/figure"
	"github.com/rootnum/rootnum/engine/store"
)

// Source is what the tables and figures are made from.
type Source struct {
	Models *store.Store
	// Cache is the directory of computed features, or "" for none.
	Cache string
}

// Figures lists the numbers of the figures that Draw knows.
func Figures() []int { return []int{2, 3, 8, 9, 10, 11, 12} }

// Draw lays out one of the paper's figures.
func (s Source) Draw(ctx context.Context, number int) (page figure.Page, err error) {
	switch number {
	case 2:
		page, err = s.murmurations(ctx)
	case 3:
		page, err = exampleBins(ctx)
	case 8, 9, 10, 11:
		page, err = s.filters(number)
	case 12:
		page, err = s.hiddenStates(ctx)
	default:
		err = fmt.Errorf("the figures are %v", Figures())
	}
	if err != nil {
		return page, fmt.Errorf("figure %d: %w", number, err)
	}
	page.Title = fmt.Sprintf("Figure %d. %s", number, page.Title)
	return page, nil
}

func (s Source) card(name string) (*store.Card, error) {
	model, err := s.Models.Current(name)
	if err != nil {
		return nil, err
	}
	return &model.Card, nil
}
