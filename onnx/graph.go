// Package onnx writes ONNX models (IR 8, opset 17) in pure Go.
//
// Every model has one float32 input, [Input], of shape [batch, features], and
// one float32 output, [Output], of shape [batch, classes]. Add constants and
// nodes to a [Graph] in the order in which they run; each call returns the name
// of the value that it made. The same calls always give the same bytes.
package onnx

import (
	"encoding/binary"
	"fmt"
	"math"
)

// The names of a model's input and output.
const (
	Input  = "features"
	Output = "probabilities"
)

const (
	irVersion = 8
	opset     = 17
)

// Element types, from TensorProto.DataType.
const (
	float32Element = 1
	int64Element   = 7
)

// Graph is a model being written. The zero value is empty and ready to use.
type Graph struct {
	nodes, constants []message
	values           int
}

func (g *Graph) name(kind string) string {
	g.values++
	return fmt.Sprintf("%s_%d", kind, g.values)
}

// Floats adds a float32 constant of the given shape. No shape makes a scalar.
func (g *Graph) Floats(values []float32, shape ...int) string {
	var raw []byte
	for _, v := range values {
		raw = binary.LittleEndian.AppendUint32(raw, math.Float32bits(v))
	}
	return g.constant(float32Element, raw, shape)
}

// Ints adds an int64 vector, as Reshape, Slice and Pad take.
func (g *Graph) Ints(values ...int) string {
	var raw []byte
	for _, v := range values {
		raw = binary.LittleEndian.AppendUint64(raw, uint64(v))
	}
	return g.constant(int64Element, raw, []int{len(values)})
}

func (g *Graph) constant(elementType int, raw []byte, shape []int) string {
	name := g.name("constant")
	tensor := message{}.ints(tensorDims, shape...).ints(tensorType, elementType).strings(tensorName, name).bytes(tensorRaw, raw)
	g.constants = append(g.constants, tensor)
	return name
}

// Node adds an operator with one output. An empty input name leaves out an
// optional input.
func (g *Graph) Node(operator string, inputs []string, attributes ...Attribute) string {
	return g.NodeOutputs(operator, 1, inputs, attributes...)[0]
}

// NodeOutputs adds an operator with several outputs.
func (g *Graph) NodeOutputs(operator string, count int, inputs []string, attributes ...Attribute) []string {
	outputs := make([]string, count)
	for i := range outputs {
		outputs[i] = g.name(operator)
	}
	g.nodes = append(g.nodes, node(operator, inputs, outputs, attributes))
	return outputs
}

// Reshape gives a value a new shape, in which one extent may be -1.
func (g *Graph) Reshape(value string, shape ...int) string {
	return g.Node("Reshape", []string{value, g.Ints(shape...)})
}

func node(operator string, inputs, outputs []string, attributes []Attribute) message {
	m := message{}.strings(nodeInput, inputs...).strings(nodeOutput, outputs...).strings(nodeOperator, operator)
	for _, attribute := range attributes {
		m = m.bytes(nodeAttribute, attribute.encoded)
	}
	return m
}

// Marshal returns the model's file. Its output is the value named result.
func (g *Graph) Marshal(name string, features int, result string, classes int) []byte {
	graph := message{}.
		bytes(graphNode, g.nodes...).
		bytes(graphNode, node("Identity", []string{result}, []string{Output}, nil)).
		strings(graphName, name).
		bytes(graphInitializer, g.constants...).
		bytes(graphInput, batchOf(Input, features)).
		bytes(graphOutput, batchOf(Output, classes))
	return message{}.
		ints(modelIRVersion, irVersion).
		strings(modelProducer, "rootnum").
		bytes(modelGraph, graph).
		bytes(modelOpset, message{}.ints(opsetVersion, opset))
}

// batchOf describes a float32 value of shape [batch, width].
func batchOf(name string, width int) message {
	shape := message{}.bytes(shapeDim, message{}.strings(dimName, "batch"), message{}.ints(dimValue, width))
	tensor := message{}.ints(typeElement, float32Element).bytes(typeShape, shape)
	return message{}.strings(valueName, name).bytes(valueType, message{}.bytes(typeTensor, tensor))
}
