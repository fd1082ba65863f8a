package descent

import (
	"context"
	"errors"

	"github.com/rootnum/rootnum/arith/elliptic"
)

func cubicCost(*elliptic.Global) Budget { return 1 << 62 }

func (d *Descent) cubicSelmer(context.Context) (source, error) {
	return nil, errors.ErrUnsupported
}
