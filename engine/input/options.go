package input

import (
	"encoding/json"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/rootnum/rootnum/internal/badinput"
)

// Request is one question, as an HTTP body, a line of JSON Lines or a row of a
// table gives it. Exactly one of Curve, Family and LFunction is set.
type Request struct {
	// ID is the user's own name for the item, a JSON string or number.
	ID json.RawMessage
	// Label is a file's label for an item that has an id too. Otherwise that is its ID.
	Label string
	// Curve is any text that notation.Parse reads. A JSON array arrives as its compact text.
	Curve     string
	LFunction *Coefficients
	// Family stands for its fibres at the values T. [Request.Specialise] replaces it by a
	// Curve, and leaves T in lowest terms.
	Family Family
	T      string
	// Twist is one or more quadratic twists, as [ParseTwists] reads them. [Twists] leaves one
	// discriminant in each row, and gives the rows of one curve one Twisting.
	Twist    string
	Twisting *Twisting `json:"-"`
	// Character is the discriminant of a quadratic character, or 0.
	Character int64
	// Conductor is the user's claim, to be checked.
	Conductor *big.Int
	BadPrimes []*big.Int
	// Points are known points, on the curve as it is written.
	Points []Point
	// Certify asks for bounds and points even where the L-series has answered.
	Certify bool

	Models   []string
	MinPrime uint64
	MaxPrime uint64
	Effort   int
	Bins     int
	// Sums names further Mestre-Nagao sums, or Bober's bound, to report.
	Sums []string
}

// Options is the one list of a request's keys, for bodies, queries and defaults alike.
// A test holds it to openapi.yaml.
var Options = []Option{
	subject("id", func(r *Request) *json.RawMessage { return &r.ID }, decodeID),
	subject("curve", func(r *Request) *string { return &r.Curve }, decodeCurve),
	subject("lfunction", func(r *Request) **Coefficients { return &r.LFunction }, decodeCoefficients),
	subject("family", func(r *Request) *string { return &r.Family.Equation }, decodeCurve),
	subject("sections", func(r *Request) *[]string { return &r.Family.Sections }, decodeSections),
	subject("t", func(r *Request) *string { return &r.T }, decodeValues),
	single("twist", func(r *Request) *string { return &r.Twist }, twistText),
	single("character", func(r *Request) *int64 { return &r.Character }, character),
	single("conductor", func(r *Request) **big.Int { return &r.Conductor }, positive).ownToItem(),
	list("bad_primes", func(r *Request) *[]*big.Int { return &r.BadPrimes }, decodePositives, true),
	list("points", func(r *Request) *[]Point { return &r.Points }, decodePoints, false).ownToItem().unsplit(),
	single("certify", func(r *Request) *bool { return &r.Certify }, boolean),
	list("models", func(r *Request) *[]string { return &r.Models }, names, false),
	single("min_prime", func(r *Request) *uint64 { return &r.MinPrime }, between[uint64](0, math.MaxInt64)),
	single("max_prime", func(r *Request) *uint64 { return &r.MaxPrime }, between[uint64](1, math.MaxInt64)),
	single("effort", func(r *Request) *int { return &r.Effort }, between[int](1, math.MaxInt32)),
	single("bins", func(r *Request) *int { return &r.Bins }, between[int](1, math.MaxInt32)),
	list("sums", func(r *Request) *[]string { return &r.Sums }, names, false),
}

// An Option is one key of a request.
type Option struct {
	Name string
	// List means that a query may repeat it, or join its values with commas.
	List bool
	// Shared means that a batch may give it once for all its items.
	Shared  bool
	read    func(*Request, json.RawMessage) error
	inherit func(r, defaults *Request)
}

// subject is a key that says what is asked about, and so has no default.
func subject[T any](name string, field func(*Request) *T, decode func(json.RawMessage) (T, error)) Option {
	return Option{Name: name, read: func(r *Request, value json.RawMessage) (err error) {
		*field(r), err = decode(value)
		return err
	}}
}

// single is an option with one value, which is the same in quotes or out of them.
func single[T comparable](name string, field func(*Request) *T, parse func(string) (T, error)) Option {
	o := subject(name, field, func(value json.RawMessage) (T, error) { return parse(textOf(value)) })
	o.Shared, o.inherit = true, func(r, defaults *Request) {
		if unset := *new(T); *field(r) == unset {
			*field(r) = *field(defaults)
		}
	}
	return o
}

// list is an option with many values. A request's own replace the defaults, unless they add up.
func list[T any](name string, field func(*Request) *[]T, decode func(json.RawMessage) ([]T, error), addsUp bool) Option {
	o := subject(name, field, decode)
	o.List, o.Shared, o.inherit = true, true, func(r, defaults *Request) {
		if own := field(r); len(*own) == 0 {
			*own = *field(defaults)
		} else if addsUp {
			*own = slices.Concat(*own, *field(defaults))
		}
	}
	return o
}

func (o Option) ownToItem() Option {
	o.Shared = false
	return o
}

// unsplit is for a list whose entries have commas of their own, so that a query gives it whole.
func (o Option) unsplit() Option {
	o.List = false
	return o
}

func boolean(text string) (bool, error) {
	value, err := strconv.ParseBool(text)
	if err != nil {
		return false, badinput.Malformedf("%s is neither true nor false", badinput.Excerpt(text))
	}
	return value, nil
}

func between[T int | uint64](least, most int64) func(string) (T, error) {
	return func(text string) (T, error) { return bounded[T](text, least, most) }
}

// OptionNamed returns the option of that name, or nil.
func OptionNamed(name string) *Option {
	if i := slices.IndexFunc(Options, func(o Option) bool { return o.Name == name }); i >= 0 {
		return &Options[i]
	}
	return nil
}

func (r *Request) set(m member) error {
	if o := OptionNamed(m.key); o != nil {
		return o.read(r, m.value)
	}
	var known []string
	for _, o := range Options {
		known = append(known, o.Name)
	}
	return badinput.Malformedf("unknown key; a request has %s", strings.Join(known, ", "))
}

// Inherit takes from defaults each option that r lacks.
func (r *Request) Inherit(defaults *Request) {
	for i := range Options {
		if inherit := Options[i].inherit; inherit != nil {
			inherit(r, defaults)
		}
	}
}
