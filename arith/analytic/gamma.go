package analytic

import (
	"math"
	"slices"
	"sync"

	"github.com/rootnum/rootnum/arith"
)

// A gammaFactor is gamma(s), with the centre at s = 1 and scaled so that gamma(1) = 1. It is
// known by its recurrence,
//
//	gamma(s + step) = gamma(s) prod (s + shifts[j]).
//
// A product of factors Gamma(s + shift) has step 1. Any other has step 2, and is a product of
// factors 2^(s/2) Gamma((s + shift)/2).
type gammaFactor struct {
	shifts      [arith.MaxDegree]float64
	count, step int
}

func gammaOf(d arith.Description) (gammaFactor, error) {
	split, err := d.Split()
	g, shifts := gammaFactor{step: 1}, split.Complex
	if paired := split.Even == split.Odd; paired && split.Even > 0 {
		shifts = append(make([]float64, split.Even), shifts...)
	} else if !paired {
		g.step, shifts = 2, d.Shifts()
	}
	for j, mu := range shifts {
		g.shifts[j], g.count = mu-0.5, j+1
	}
	return g, err
}

// A kernelSet is the kernels of one gamma factor, each built on first use.
type kernelSet struct {
	gamma gammaFactor
	// bottom is the first octave that they cover.
	bottom  int
	byOrder [maxOrder + 2]struct {
		once sync.Once
		kernel
	}
}

// theta is phi, the inverse Mellin transform of gamma: exp(-x) in genus 1 and
// 2 K0(2 sqrt x) in genus 2. The theta series is sum a_n phi(n t / A).
func (s *kernelSet) theta() *kernel { return s.taylor(-1) }

// taylor is G(x)/x, where G(x) integrates phi(y) log(y/x)^order / order!
// over y > x. Order -1 stands for G = x phi.
func (s *kernelSet) taylor(order int) *kernel {
	entry := &s.byOrder[order+1]
	entry.once.Do(func() { entry.kernel = buildKernel(s.gamma, order, s.bottom) })
	return &entry.kernel
}

// curveKernels are those of Gamma(s)^genus. They serve every conductor.
var curveKernels = [...]kernelSet{
	1: {gamma: gammaFactor{count: 1, step: 1}, bottom: minOctave},
	2: {gamma: gammaFactor{count: 2, step: 1}, bottom: minOctave},
}

func thetaKernel(genus int) *kernel { return curveKernels[genus].theta() }

func taylorKernel(genus, order int) *kernel { return curveKernels[genus].taylor(order) }

// maxKernelSets bounds what is remembered of other gamma factors to some megabytes.
const maxKernelSets = 32

// recentKernels holds the latest sets, oldest first.
var recentKernels struct {
	sync.Mutex
	sets []*kernelSet
}

// kernelsFor returns kernels that go down to x = least. A small L-function would spend most of
// its time on the octaves that it never reads. The depth depends on nothing else, so neither
// does any digit of an answer.
func kernelsFor(gamma gammaFactor, least float64) *kernelSet {
	const together = 4 // octaves, so that a file of conductors shares a few sets
	bottom := int(max(minOctave, min(0, together*math.Floor(math.Log2(least)/together))))
	recentKernels.Lock()
	defer recentKernels.Unlock()
	sets := recentKernels.sets
	if i := slices.IndexFunc(sets, func(s *kernelSet) bool { return s.gamma == gamma && s.bottom == bottom }); i >= 0 {
		return sets[i]
	}
	set := &kernelSet{gamma: gamma, bottom: bottom}
	recentKernels.sets = append(slices.Delete(sets, 0, max(0, len(sets)+1-maxKernelSets)), set)
	return set
}
