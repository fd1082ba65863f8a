package api

import (
	"bytes"
	"net/http"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/rootnum/rootnum/api/web"
	"github.com/rootnum/rootnum/engine/problem"
)

const (
	// ownOrigin allows nothing inline, and nothing from another server.
	ownOrigin = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; " +
		"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
	// noMarkup has the browser refuse to read any string as HTML. Swagger UI must.
	noMarkup = "; require-trusted-types-for 'script'; trusted-types 'none'"
)

func (s *Server) routePages(router *gin.Engine) {
	router.Match(getOrHead, "/", handle(func(c *gin.Context) error { return serveFile(c, "index.html", ownOrigin+noMarkup) }))
	router.Match(getOrHead, "/docs", handle(func(c *gin.Context) error { return serveFile(c, "docs.html", ownOrigin) }))
	router.Match(getOrHead, "/assets/:file", handle(func(c *gin.Context) error { return serveFile(c, c.Param("file"), "default-src 'none'") }))
	router.Match(getOrHead, "/openapi.yaml", func(c *gin.Context) { c.Data(http.StatusOK, "application/yaml", s.contract) })
}

func serveFile(c *gin.Context, name, policy string) error {
	file, err := web.Open(name)
	if err != nil {
		return problem.New(problem.NotFound, "the page has no such file")
	}
	c.Header("Content-Security-Policy", policy)
	c.Header("Referrer-Policy", "no-referrer")
	// A browser checks each time, so it never mixes the modules of two releases.
	c.Header("Cache-Control", "no-cache")
	c.Header("ETag", file.ETag)
	http.ServeContent(c.Writer, c.Request, name, time.Time{}, bytes.NewReader(file.Data))
	return nil
}
