package api

import (
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"net"
	"net/http"
	"net/url"
	"strings"

	"github.com/gin-gonic/gin"

	"github.com/rootnum/rootnum/configs"
	"github.com/rootnum/rootnum/engine/problem"
)

const howToShare = "set ROOTNUM_TOKENS to require a token, or ROOTNUM_SERVER_OPEN=true to serve anyone"

// ErrExposed is Listen's refusal to open a server to the network unasked.
var ErrExposed = errors.New("addr is not a loopback address, and there are no tokens: " + howToShare)

// isLocal reports whether a server is for the user of this machine alone.
func isLocal(settings *configs.Settings) bool {
	return len(settings.Tokens) == 0 && !settings.Server.Open
}

// Listen opens the address of the settings.
func Listen(settings *configs.Settings) (net.Listener, error) {
	address, err := net.ResolveTCPAddr("tcp", settings.Addr)
	if err != nil {
		return nil, err
	}
	if isLocal(settings) && !address.IP.IsLoopback() {
		return nil, ErrExposed
	}
	return net.Listen("tcp", address.String())
}

// refuseOtherSites keeps a local server from the web pages that its user visits. Such
// a page can send to loopback under its own origin, or point its own name at loopback.
// Any port is allowed in Host, since a tunnel changes it.
func (s *Server) refuseOtherSites(c *gin.Context) error {
	if !isLocal(s.settings) {
		return nil
	}
	host := strings.ToLower((&url.URL{Host: c.Request.Host}).Hostname())
	if host != "" && host != "localhost" && !net.ParseIP(host).IsLoopback() {
		return problem.New(problem.Forbidden, "this server answers only as localhost or a loopback address; for another Host, %s", howToShare)
	}
	// net/http lets every GET through, but ours do work. Only a followed link is let through here.
	request := http.Request{Method: http.MethodPost, Host: c.Request.Host, Header: c.Request.Header}
	isLink := c.Request.Method == http.MethodGet && c.GetHeader("Sec-Fetch-Dest") == "document"
	if !isLink && new(http.CrossOriginProtection).Check(&request) != nil {
		return problem.New(problem.Forbidden, "this server does not answer pages of another Origin; %s", howToShare)
	}
	return nil
}

func (s *Server) authorize(c *gin.Context) error {
	if len(s.settings.Tokens) == 0 {
		return nil
	}
	scheme, token, _ := strings.Cut(c.GetHeader("Authorization"), " ")
	// Comparing hashes keeps even a token's length out of the timing.
	offered, matches := sha256.Sum256([]byte(strings.TrimSpace(token))), 0
	for _, accepted := range s.settings.Tokens {
		sum := sha256.Sum256([]byte(accepted))
		matches |= subtle.ConstantTimeCompare(offered[:], sum[:])
	}
	if matches == 0 || !strings.EqualFold(scheme, "Bearer") {
		return problem.New(problem.Unauthorized, "this server needs a valid token, as Authorization: Bearer TOKEN")
	}
	return nil
}
