package input

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/internal/badinput"
)

// The LMFDB's downloads of an L-function or a newform hold little but coefficients. The
// conductor and the gamma factor are in the label, which may stand only in the title.

var (
	// lFunctionLabel is degree, conductor, central character, the real and the imaginary parts of
	// the gamma shifts, and an index. As in 4-11e3-1.1-c1e2-0-0, an e raises to a power.
	lFunctionLabel = pattern(`^\d-(\d{1,200})(?:e(\d{1,2}))?-(\d{1,400})\.(\d{1,400})-((?:[rc][\d.]{1,8}){1,8})(?:e(\d))?-([^-]+)-\d+$`)
	gammaPart      = pattern(`([rc])([\d.]+)`)
	// newformLabel is level, weight, character orbit and Hecke orbit. An embedding adds a character and an index.
	newformLabel = pattern(`^(\d{1,18})\.(\d{1,3})\.[a-z]+\.[a-z]+(?:\.(\d{1,18})\.\d+)?$`)
)

// An lmfdbRecord holds the values of a record's keys, as text.
type lmfdbRecord map[string]string

// coefficientKeys hold the coefficients in one download or table of the LMFDB or another.
var coefficientKeys = []string{"first_lfactors", "localfactors", "euler_factors", "an", "dirichlet_coefficients", "an_normalized", "traces"}

// lmfdbRow reads a JSON object if it is the record of an L-function or a newform. The label is
// that in the file's title, if any.
func lmfdbRow(members []member, label string) (row Row, ok bool) {
	if !slices.ContainsFunc(members, func(m member) bool { return slices.Contains(coefficientKeys, m.key) }) {
		return row, false
	}
	record := lmfdbRecord{"label": label}
	for _, m := range members {
		record[m.key] = textOf(m.value)
	}
	if label = record["label"]; record["gamma_factors"] == "" && !lFunctionLabel().MatchString(label) && !newformLabel().MatchString(label) {
		return row, false
	}
	return record.row(), true
}

func (r lmfdbRecord) row() (row Row) {
	row.setID(r["label"])
	c, err := r.coefficients()
	if err != nil {
		row.Err = err
		return row
	}
	rootNumber := r["root_number"]
	if rootNumber != "1" && rootNumber != "-1" { // it may be a complex ball
		rootNumber = ""
	}
	row.LFunction = c
	row.Known, err = knownOf(c.Conductor.String(), rootNumber, cmp.Or(r["order_of_vanishing"], r["analytic_rank"]))
	row.Err = cmp.Or(row.Err, err)
	return row
}

func (r lmfdbRecord) coefficients() (c *Coefficients, err error) {
	for _, key := range []string{"self_dual", "is_self_dual", "selfdual"} {
		if r[key] == "false" {
			return nil, fmt.Errorf("%s is false, so %w", key, arith.ErrNotSelfDual)
		}
	}
	if order, _ := strconv.Atoi(r["char_order"]); order > 2 {
		return nil, fmt.Errorf("the character has order %d, so %w", order, arith.ErrNotSelfDual)
	}
	c = new(Coefficients)
	if m := newformLabel().FindStringSubmatch(r["label"]); m != nil {
		err = r.readNewform(c, m[1], m[2], m[3])
	} else if err = r.describe(c); err == nil {
		err = r.readFactors(c)
	}
	if err != nil {
		return nil, err
	}
	return c, c.complete(true)
}

// checkCharacter refuses the Conrey character modulus.index unless it is its own inverse.
func checkCharacter(modulus, index string) error {
	q, err := positive(modulus)
	if err != nil {
		return err
	}
	n, err := positive(index)
	if err == nil && n.Mul(n, n).Mod(n, q).BitLen() > 1 {
		return fmt.Errorf("the character %s.%s is not real, so %w", modulus, index, arith.ErrNotSelfDual)
	}
	return err
}

func (r lmfdbRecord) readNewform(c *Coefficients, level, weight, character string) error {
	k, err := bounded[int](weight, 1, arith.MaxWeight+1)
	c.Gamma, c.Weight = []int{0, 1}, k-1
	if err = cmp.Or(err, c.set("conductor", level), checkCharacter(level, cmp.Or(character, "1"))); err != nil {
		return err
	}
	if text := r["an_normalized"]; text != "" {
		an, err := numbers(text)
		c.Analytic = true
		return cmp.Or(err, c.setFromSeries(an, 0))
	}
	if r["traces"] == "" {
		return badinput.Malformedf("the coefficients are elements of a number field; %s", useEmbeddings)
	}
	an, err := numbers(r["traces"])
	const shown = 4 // a page of search results has those at 2, 3, 5 and 7
	if err == nil && len(an.Values) <= shown {
		err = badinput.Malformedf("there are only %d traces; download the trace form", len(an.Values))
	}
	if err != nil {
		return err
	}
	// The trace of a_1 is the dimension, and some downloads start with a_0.
	first := 0
	if an.Values[0] == 0 {
		first = 1
	}
	if dimension := an.Values[first]; dimension != 1 {
		return badinput.Malformedf("the traces are sums over %v conjugate forms, each with its own L-function; %s", dimension, useEmbeddings)
	}
	return c.setFromSeries(an, first)
}

const useEmbeddings = "download the newform's complex embeddings, or the Euler factors of one L-function"

// setFromSeries keeps the a_p of a list that has a_1 at the given index.
func (c *Coefficients) setFromSeries(an arith.Numbers, first int) error {
	if len(an.Values) < first+2 || an.Values[first] != 1 {
		return badinput.Malformedf("expected a_1 = 1, a_2, a_3, ...")
	}
	var ap arith.Numbers
	for _, p := range integer.Primes(2, uint64(len(an.Values)-first)) {
		ap.AppendFrom(an, first+int(p)-1, 1)
	}
	c.AP, c.Large = ap.Values, ap.Large
	return nil
}

// describe sets the conductor, the weight and the gamma shifts of an L-function.
func (r lmfdbRecord) describe(c *Coefficients) error {
	if r["algebraic"] == "false" {
		return errTranscendental()
	}
	if r["gamma_factors"] == "" {
		return r.describeByLabel(c)
	}
	// These are the shifts of the Gamma_R and of the Gamma_C, in the arithmetic normalisation.
	var kinds [][]json.Number
	if json.Unmarshal([]byte(r["gamma_factors"]), &kinds) != nil || len(kinds) != 2 || len(kinds[0])+2*len(kinds[1]) > arith.MaxDegree {
		return badinput.Malformedf("gamma_factors: expected two lists of integers, for a degree up to %d", arith.MaxDegree)
	}
	c.Gamma = []int{}
	for kind, shifts := range kinds {
		for _, text := range shifts {
			shift, err := gammaShift(string(text))
			if err != nil {
				return fmt.Errorf("gamma_factors: %w", err)
			}
			c.Gamma = append(c.Gamma, []int{shift, shift + 1}[:kind+1]...)
		}
	}
	if r["conductor"] == "" || r["motivic_weight"] == "" {
		return badinput.Malformedf("gamma_factors needs conductor and motivic_weight beside it")
	}
	if modulus, index, ok := strings.Cut(r["central_character"], "."); ok {
		if err := checkCharacter(modulus, index); err != nil {
			return err
		}
	}
	return cmp.Or(c.set("conductor", r["conductor"]), c.set("weight", r["motivic_weight"]))
}

func errTranscendental() error {
	return badinput.Malformedf("the gamma shifts are not integers, as a Maass form's are not; the L-function must be that of a motive")
}

// describeByLabel reads the shifts with the centre at 1/2: r1 is Gamma_R(s + 1), and c3 is
// Gamma_C(s + 3/2). The largest number after a c is the motivic weight.
func (r lmfdbRecord) describeByLabel(c *Coefficients) error {
	m := lFunctionLabel().FindStringSubmatch(r["label"])
	if m[7] != "0" || strings.Contains(m[5], ".") {
		return errTranscendental()
	}
	if err := cmp.Or(c.set("conductor", m[1]), checkCharacter(m[3], m[4])); err != nil {
		return err
	}
	small := func(digits string) int {
		n, _ := strconv.Atoi(cmp.Or(digits, "1")) // the pattern has bounded them
		return n
	}
	c.Conductor.Exp(c.Conductor, big.NewInt(int64(small(m[2]))), nil)
	var doubled []int
	for _, part := range gammaPart().FindAllStringSubmatch(m[5], -1) {
		if n := small(part[2]); part[1] == "r" {
			doubled = append(doubled, 2*n)
		} else {
			doubled, c.Weight = append(doubled, n, n+2), max(c.Weight, n)
		}
	}
	if weight := r["motivic_weight"]; weight != "" {
		if err := c.set("weight", weight); err != nil {
			return err
		}
	}
	c.Gamma = []int{}
	for _, shift := range slices.Repeat(doubled, small(m[6])) {
		if (shift-c.Weight)%2 != 0 {
			return badinput.Malformedf("the gamma shifts in the label are not those of one weight")
		}
		c.Gamma = append(c.Gamma, (shift-c.Weight)/2)
	}
	c.Degree = small(r["label"][:1])
	return nil
}

// readFactors takes the a_p from the Euler factors, or else from the Dirichlet coefficients.
func (r lmfdbRecord) readFactors(c *Coefficients) (err error) {
	text := cmp.Or(r["first_lfactors"], r["localfactors"], r["euler_factors"])
	if text == "" {
		an, err := numbers(cmp.Or(r["an"], r["dirichlet_coefficients"]))
		return cmp.Or(err, c.setFromSeries(an, 0))
	}
	if c.Factors, err = eulerFactors(text); err != nil {
		return err
	}
	bad, err := eulerFactors(cmp.Or(r["bad_lfactors"], "[]"))
	if err != nil {
		return fmt.Errorf("bad_lfactors: %w", err)
	}
	maps.Copy(c.Factors, bad)
	var ap arith.Numbers
	for _, p := range integer.Primes(2, integer.NthPrime(len(c.Factors)+1)) {
		factor, ok := c.Factors[p]
		if !ok {
			break
		}
		if len(factor.Values) > 1 {
			ap.AppendFrom(factor, 1, -1)
		} else {
			ap.Values = append(ap.Values, 0)
		}
		// The LMFDB writes null for what it has not computed.
		if slices.ContainsFunc(factor.Values, math.IsNaN) {
			delete(c.Factors, p)
		}
		if math.IsNaN(ap.Values[len(ap.Values)-1]) && len(c.OpenPrimes) < maxOpenPrimes {
			c.OpenPrimes = append(c.OpenPrimes, p)
		}
	}
	c.AP, c.Large = ap.Values, ap.Large
	return nil
}
