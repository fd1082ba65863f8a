package api

import (
	"bytes"
	"fmt"
	"net/http"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/rootnum/rootnum/engine/problem"
	"github.com/rootnum/rootnum/engine/serving"
	"github.com/rootnum/rootnum/engine/store"
	"github.com/rootnum/rootnum/internal/badinput"
)

type modelSummary struct {
	Name         string      `json:"name"`
	Version      string      `json:"version"`
	Summary      string      `json:"summary"`
	Task         store.Task  `json:"task"`
	Range        store.Range `json:"range"`
	Parameters   int         `json:"parameters"`
	TestAccuracy float64     `json:"test_accuracy"`
}

func (s *Server) listModels(c *gin.Context) error {
	models := s.engine.Catalog.Models()
	summaries := make([]modelSummary, len(models))
	for i, m := range models {
		card := m.Card
		summaries[i] = modelSummary{card.Name, card.Version, card.Summary, card.Task, card.Range, card.Parameters, card.Metrics[store.Test].Accuracy}
	}
	c.JSON(http.StatusOK, gin.H{"models": summaries})
	return nil
}

func (s *Server) namedModel(c *gin.Context) (*serving.Model, error) {
	if m := s.engine.Catalog.Models().Named(c.Param("name")); m != nil {
		return m, nil
	}
	return nil, problem.New(problem.NotFound, "no model is named %s", badinput.Excerpt(c.Param("name")))
}

func (s *Server) showModel(c *gin.Context) error {
	m, err := s.namedModel(c)
	if err == nil {
		c.JSON(http.StatusOK, m.Card)
	}
	return err
}

func (s *Server) downloadModel(c *gin.Context) error {
	m, err := s.namedModel(c)
	if err != nil {
		return err
	}
	graph, err := m.ONNX()
	if err != nil {
		return err
	}
	c.Header("Content-Type", "application/octet-stream")
	c.Header("Content-Disposition", fmt.Sprintf(`attachment; filename="%s-%s.onnx"`, m.Card.Name, m.Card.Version))
	c.Header("ETag", `"`+m.Card.SHA256+`"`)
	http.ServeContent(c.Writer, c.Request, "", time.Time{}, bytes.NewReader(graph))
	return nil
}
