// Package trainer turns a recipe into a published model.
//
// A [Family] gives a recipe its data and its layers. [Build] fits, calibrates, scores and exports a candidate, and
// [Trainer.Train] publishes it, promoting it only if ONNX Runtime agrees with the
// trainer and it is no worse than the model in service on the holdout rows.
package trainer
