package onnx

// Attribute is a named setting of a node.
type Attribute struct{ encoded message }

// Kinds of attribute, from AttributeProto.AttributeType.
const (
	kindFloat = 1
	kindInt   = 2
	kindInts  = 7
)

func attribute(name string, kind int) message {
	return message{}.strings(attributeName, name).ints(attributeKind, kind)
}

// Float makes an attribute that holds a number.
func Float(name string, value float32) Attribute {
	return Attribute{attribute(name, kindFloat).float(attributeFloat, value)}
}

// Int makes an attribute that holds an integer.
func Int(name string, value int) Attribute {
	return Attribute{attribute(name, kindInt).ints(attributeInt, value)}
}

// Ints makes an attribute that holds a list of integers.
func Ints(name string, values ...int) Attribute {
	return Attribute{attribute(name, kindInts).ints(attributeInts, values...)}
}
