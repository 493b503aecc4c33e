"""Writes public/models/products.onnx: one matrix product, by which the server searches a large library."""

import sys

import onnx
from onnx import TensorProto, helper


def matrix(name: str, shape: list[str | int]) -> onnx.ValueInfoProto:
    return helper.make_tensor_value_info(name, TensorProto.FLOAT, shape)


graph = helper.make_graph(
    [helper.make_node("MatMul", ["vectors", "query"], ["products"])],
    "products",
    [matrix("vectors", ["rows", "size"]), matrix("query", ["size", 1])],
    [matrix("products", ["rows", 1])],
)
onnx.save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", 13)], ir_version=8), sys.argv[1])
