# Builds and tests onnx-ir without root, with the lowerings off. docs/install.md has the commands.
name: onnx-ir
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cmake>=3.25
  - cxx-compiler
  - libprotobuf>=6
  - llvmdev=21.1
  - mlir=21.1
  - ninja
  - zlib
  # For the tests.
  - gtest
  - lit
  - onnx=1.22
  - onnxruntime=1.26=*cpu
  - safetensors
