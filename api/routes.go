package api

import (
	"context"
	"net/http"

	"github.com/gin-gonic/gin"

	"github.com/rootnum/rootnum/engine/explain"
	"github.com/rootnum/rootnum/engine/input"
	"github.com/rootnum/rootnum/engine/predict"
	"github.com/rootnum/rootnum/engine/problem"
	"github.com/rootnum/rootnum/engine/stream"
)

// net/http leaves out the body of a reply to HEAD.
var getOrHead = []string{http.MethodGet, http.MethodHead}

// Handler returns the routes of openapi.yaml.
func (s *Server) Handler() *gin.Engine {
	gin.SetMode(gin.ReleaseMode)
	router := gin.New()
	router.HandleMethodNotAllowed = true
	router.Use(s.observe, s.guard, handle(s.refuseOtherSites))
	router.NoRoute(handle(func(*gin.Context) error {
		return problem.New(problem.NotFound, "there is nothing at this path; /docs lists what there is")
	}))
	router.NoMethod(handle(func(c *gin.Context) error {
		return problem.New(problem.MethodNotAllowed, "this path takes %s", c.Writer.Header().Get("Allow"))
	}))

	s.routePages(router)
	router.Match(getOrHead, "/healthz", alive)
	router.Match(getOrHead, "/readyz", handle(s.ready))

	private := router.Group("", handle(s.authorize))
	private.Match(getOrHead, "/metrics", gin.WrapH(s.metrics.handler()))
	private.Match(getOrHead, "/v1/predict", answer(s, queryRequest, (*predict.Engine).Predict))
	private.POST("/v1/predict", answer(s, s.bodyRequest, (*predict.Engine).Predict))
	private.POST("/v1/predict/batch", handle(s.batch))
	private.POST("/v1/search", handle(s.search))
	private.POST("/v1/explain", answer(s, s.bodyRequest, explainJob))
	private.POST("/v1/explain/text", handle(s.explainText))
	private.POST("/v1/traces", answer(s, s.bodyRequest, (*predict.Engine).Traces))
	private.POST("/v1/features", answer(s, s.bodyRequest, (*predict.Engine).Features))
	private.Match(getOrHead, "/v1/models", handle(s.listModels))
	private.Match(getOrHead, "/v1/models/:name", handle(s.showModel))
	private.Match(getOrHead, "/v1/models/:name/onnx", handle(s.downloadModel))
	return router
}

func explainJob(e *predict.Engine, ctx context.Context, r input.Request) (stream.Plan[*explain.Explanation], error) {
	return explain.Job(e)(ctx, r)
}
