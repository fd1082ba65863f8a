// Rootnum tells the root number and rank of an elliptic curve or low-degree
// L-function, and how far to trust the answer.
package main

import (
	_ "embed"
	"os"

	"github.com/rootnum/rootnum/cli"
)

//go:embed openapi.yaml
var contract []byte

func main() { os.Exit(cli.Main(contract)) }
