// Package web embeds the page and the viewer of openapi.yaml.
//
// The page is plain ES modules, served as they are written. main.js routes on the
// URL's fragment to a view (answer.js, batch.js, models.js, card.js), questions.js
// turns a form's fields into requests, api.js does all the talking to the server, and
// dom.js makes every element. The page reads no curve and writes no CSV: both are
// left to the server.
package web

import (
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"fmt"
	"io"
	"sync"

	swagger "github.com/swaggest/swgui/v5/static"
)

//go:embed static
var static embed.FS

// File is a file to serve, with the ETag of its contents.
type File struct {
	Data []byte
	ETag string
}

var opened sync.Map

// Open returns one of the page's files, or one of Swagger UI's. Each is read once.
func Open(name string) (File, error) {
	if file, ok := opened.Load(name); ok {
		return file.(File), nil
	}
	data, err := read(name)
	if err != nil {
		return File{}, err
	}
	file := File{data, fmt.Sprintf(`"%x"`, sha256.Sum256(data))}
	opened.Store(name, file)
	return file, nil
}

func read(name string) ([]byte, error) {
	if name != "swagger-ui-bundle.js" && name != "swagger-ui.css" {
		return static.ReadFile("static/" + name)
	}
	packed, err := swagger.FS.Open(name + ".gz")
	if err != nil {
		return nil, err
	}
	defer packed.Close()
	unpacked, err := gzip.NewReader(packed)
	if err != nil {
		return nil, err
	}
	return io.ReadAll(unpacked)
}
