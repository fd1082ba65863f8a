package api

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
	"github.com/google/go-cmp/cmp"

	"github.com/rootnum/rootnum/engine/input"
)

// loadContract reads openapi.yaml and closes its objects, so that a field which
// the file does not describe fails a test.
func loadContract(t testing.TB) *openapi3.T {
	t.Helper()
	contract, err := openapi3.NewLoader().LoadFromFile("../openapi.yaml")
	check(t, err)
	check(t, contract.Validate(t.Context()))
	for _, schema := range contract.Components.Schemas {
		if value := schema.Value; len(value.Properties) > 0 {
			value.AdditionalProperties.Has = new(false)
		}
	}
	return contract
}

func TestRoutesAreThoseOfTheContract(t *testing.T) {
	var served, promised []string
	for _, route := range startServer(t).Handler().Routes() {
		served = append(served, route.Method+" "+regexp.MustCompile(`[:*](\w+)`).ReplaceAllString(route.Path, "{$1}"))
	}
	for path, item := range loadContract(t).Paths.Map() {
		for method := range item.Operations() {
			promised = append(promised, method+" "+path)
			if method == http.MethodGet {
				promised = append(promised, "HEAD "+path)
			}
		}
	}
	slices.Sort(served)
	slices.Sort(promised)
	if diff := cmp.Diff(promised, served); diff != "" {
		t.Errorf("-promised +served:\n%s", diff)
	}
}

// conform holds a reply to the contract's operation, and returns it as JSON values.
func conform(t *testing.T, contract *openapi3.T, path string, r reply) any {
	t.Helper()
	kind, _, _ := strings.Cut(r.Header.Get("Content-Type"), ";")
	item := contract.Paths.Find(path)
	route := &routers.Route{Spec: contract, Path: path, PathItem: item, Method: r.Request.Method, Operation: item.GetOperation(r.Request.Method)}
	isJSON := strings.HasSuffix(kind, "/json") || strings.HasSuffix(kind, "+json")
	check(t, openapi3filter.ValidateResponse(t.Context(), &openapi3filter.ResponseValidationInput{
		RequestValidationInput: &openapi3filter.RequestValidationInput{Request: r.Request, Route: route},
		Status:                 r.StatusCode, Header: r.Header, Body: io.NopCloser(bytes.NewReader(r.body)),
		Options: &openapi3filter.Options{IncludeResponseStatus: true, ExcludeResponseBody: !isJSON},
	}))
	if promised := route.Operation.Responses.Status(r.StatusCode); promised != nil && promised.Value.Content.Get(kind) == nil {
		t.Errorf("the contract has no reply of type %s", kind)
	}
	if isJSON {
		return decode[any](t, r.body)
	}
	var items []any
	for line := range bytes.Lines(r.body) {
		if kind == ndjson {
			item, schema := decode[map[string]any](t, line), "BatchItem"
			if path == "/v1/search" {
				schema = "SearchLine"
			}
			check(t, contract.Components.Schemas[schema].Value.VisitJSON(item))
			// How often progress is told depends on the clock.
			if stage, ok := item["stage"]; !ok || stage == string(finished) {
				items = append(items, item)
			}
		}
	}
	return items
}

// contains reports whether got has every key and element of want.
func contains(got, want any) bool {
	switch want := want.(type) {
	case map[string]any:
		fields, _ := got.(map[string]any)
		for key, value := range want {
			if !contains(fields[key], value) {
				return false
			}
		}
		return true
	case []any:
		elements, _ := got.([]any)
		return slices.EqualFunc(elements, want, contains)
	}
	return got == want
}

// TestExamples sends every example of the contract. Each must have an x-reply,
// which the real reply must contain.
func TestExamples(t *testing.T) {
	s, contract := startServer(t), loadContract(t)
	for path, item := range contract.Paths.Map() {
		if item.Get != nil {
			t.Run("GET "+path, func(t *testing.T) {
				r := s.send(http.MethodGet, exampleURL(path, item.Get), "")
				if conform(t, contract, path, r); r.StatusCode != http.StatusOK {
					t.Errorf("got %d %s", r.StatusCode, r.body)
				}
				head := s.send(http.MethodHead, exampleURL(path, item.Get), "")
				if head.StatusCode != http.StatusOK || head.Header.Get("Content-Type") != r.Header.Get("Content-Type") {
					t.Errorf("HEAD: got %d %v", head.StatusCode, head.Header)
				}
			})
		}
		if item.Post == nil {
			continue
		}
		t.Run("bad POST "+path, func(t *testing.T) {
			r := s.send(http.MethodPost, path, "{", "Content-Type", "application/json")
			if conform(t, contract, path, r); r.StatusCode != http.StatusBadRequest {
				t.Errorf("got %d %s", r.StatusCode, r.body)
			}
		})
		for kind, media := range item.Post.RequestBody.Value.Content {
			for name, example := range media.Examples {
				t.Run("POST "+path+" "+name, func(t *testing.T) {
					body, isText := example.Value.Value.(string)
					if !isText {
						text, err := json.Marshal(example.Value.Value)
						check(t, err)
						body = string(text)
					}
					r := s.send(http.MethodPost, path, body, "Content-Type", kind)
					want := example.Value.Extensions["x-reply"]
					if got := conform(t, contract, path, r); r.StatusCode != http.StatusOK || !contains(got, want) {
						t.Errorf("got %d %s\nwant it to contain %v", r.StatusCode, r.body, want)
					}
				})
			}
		}
	}
}

func exampleURL(path string, operation *openapi3.Operation) string {
	query := url.Values{}
	for _, parameter := range operation.Parameters {
		if p := parameter.Value; p.In == "path" {
			path = strings.ReplaceAll(path, "{"+p.Name+"}", fmt.Sprint(p.Example))
		} else if p.Example != nil {
			query.Set(p.Name, fmt.Sprint(p.Example))
		}
	}
	return path + "?" + query.Encode()
}

func TestEveryCardAndPredictionConforms(t *testing.T) {
	s, contract := startServer(t), loadContract(t)
	for _, m := range s.engine.Catalog.Models() {
		conform(t, contract, "/v1/models/{name}", s.send(http.MethodGet, "/v1/models/"+m.Card.Name, ""))
	}
	for _, query := range []string{"curve=27a1", "curve=37a1&character=-4", "curve=[[0,1,1],[1,0,0,1]]"} {
		r := s.send(http.MethodGet, "/v1/predict?models=all&sums=bober,s3&"+query, "")
		if conform(t, contract, "/v1/predict", r); r.StatusCode != http.StatusOK {
			t.Errorf("%s: got %d %s", query, r.StatusCode, r.body)
		}
	}
}

func TestTheContractListsEveryOption(t *testing.T) {
	contract, err := openapi3.NewLoader().LoadFromFile("../openapi.yaml")
	if err != nil {
		t.Fatal(err)
	}
	promised := contract.Components.Schemas["Request"].Value.Properties
	for _, option := range input.Options {
		if schema := promised[option.Name]; schema == nil || option.List && !schema.Value.Type.Is("array") {
			t.Errorf("the contract lacks %s, or has it in another form", option.Name)
		}
	}
	if len(promised) != len(input.Options) {
		t.Errorf("the contract has %d keys, and a request %d", len(promised), len(input.Options))
	}
}
