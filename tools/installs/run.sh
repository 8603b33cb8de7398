#!/usr/bin/env bash
# Tries the ways of docs/install.md on the committed HEAD, for `tools/dev installs`.
set -euo pipefail

checkout=$(cd "$(dirname "$0")/../.." && pwd)
commit=$(git -C "$checkout" rev-parse HEAD)
model=$checkout/test/corpus/models/swin_ts17/model.onnx
python=$checkout/.venv/bin/python
# The same in every run, so that ccache knows the paths. A failure leaves it for a look.
scratch=${XDG_CACHE_HOME:-$HOME/.cache}/onnx-ir/installs
source=$scratch/source
# pip reads this variable by itself.
read -ra cmake_args <<<"${CMAKE_ARGS:-}"

export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
export CCACHE_BASEDIR=$scratch CCACHE_INODECACHE=1 CCACHE_COMPILERCHECK='%compiler% --version'
export CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
export PIP_DISABLE_PIP_VERSION_CHECK=1

say() { echo "tools/dev: $*" >&2; }

clone() {
  git clone -q --no-checkout "$checkout" "$source"
  git -C "$source" checkout -q --detach "$commit"
}

# Lets the ways share one compilation. Each builds in `build` of its source, and
# make compiles from the target's own folder, so relative paths agree even under
# a parent. Clang's precompiled headers hold absolute ones, so with Clang `git` compiles anew.
share_compilation() {
  export CMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER-ccache}
  export CMAKE_GENERATOR=${CMAKE_GENERATOR:-Unix Makefiles}
  export SKBUILD_BUILD_DIR=build TMPDIR=$scratch
}

# Passes if the model in $1 is smaller than the original, and computes the same.
check_result() {
  "$python" "$checkout/test/utils/same_outputs.py" "$model" "$1"
  "$python" - "$model" "$1" <<'EOF'
import sys, onnx
before, after = (len(onnx.load(path).graph.node) for path in sys.argv[1:])
print(f"{sys.argv[2]}: {before} nodes became {after}")
sys.exit(after >= before)
EOF
}

check_tool() {
  "$1/bin/onnx-ir-opt" "$model" --onnx-pipeline --emit-onnx -o tool.onnx
  check_result tool.onnx
}

check_package() {
  check_tool venv
  venv/bin/python -I - "$model" <<'EOF'
import sys, onnx_ir_mlir
model = onnx_ir_mlir.load(sys.argv[1])
model.run()
model.save_onnx("module.onnx")
EOF
  check_result module.onnx
}

try_cmake() {
  share_compilation
  clone
  cmake -S "$source" --preset default -G "$CMAKE_GENERATOR" -DONNX_IR_BUILD_TESTS=OFF "${cmake_args[@]}"
  cmake --build "$source/build"
  cmake --install "$source/build" --prefix "$scratch/prefix" >/dev/null
  cp -r "$source/tools/installs/user" .
  rm -rf "$source"
  check_tool prefix
  cmake -S user -B user/build -DCMAKE_PREFIX_PATH="$scratch/prefix"
  cmake --build user/build
  user/build/simplify "$model" library.onnx
  check_result library.onnx
}

try_wheel() {
  share_compilation
  clone
  python3 -m venv venv
  venv/bin/pip wheel -v --no-deps --wheel-dir wheels "$source"
  rm -rf "$source"
  venv/bin/pip install -q wheels/*.whl
  check_package
}

# The root is the least Debian with Python, and so has neither protobuf nor a compiler.
try_manylinux() {
  "$checkout/tools/dev" wheel
  local as_root=()
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" mmdebstrap --quiet --variant=apt --include=python3-venv bookworm root
  "$python" -m pip download -q --only-binary :all: --dest work/wheels "$checkout"/dist/*-cp311-*.whl
  cp -r "$(dirname "$model")" work/case
  cp "$checkout/tools/installs/bare.sh" work
  "${as_root[@]}" cp -r work root
  "${as_root[@]}" chroot root bash /work/bare.sh
  check_result root/work/tool.onnx
  check_result root/work/module.onnx
  "${as_root[@]}" rm -rf root
}

try_git() {
  share_compilation
  python3 -m venv venv
  # pip deletes its clone and the build folder, but would keep the wheel.
  venv/bin/pip install -v --no-cache-dir "git+file://$checkout@$commit"
  check_package
}

try_subdirectory() {
  share_compilation
  clone
  cp -r "$source/tools/installs/parent" .
  # The full runtime registers the names, and so would find a clash.
  grep -v LITE_RUNTIME "$("$python" -c 'import onnx; print(*onnx.__path__)')/onnx.proto" >parent/onnx.proto
  cmake -S parent -B parent/build -DCMAKE_BUILD_TYPE=Release -DONNX_IR_SOURCE="$source" \
    -DMLIR_ROOT="$(llvm-config-22 --prefix)" "${cmake_args[@]}"
  cmake --build parent/build --target compiler
  mv parent/build/compiler .
  rm -rf "$source" parent
  ./compiler "$model" parent.onnx
  check_result parent.onnx
}

try_conda() {
  local conda
  conda=$(type -P micromamba || type -P conda) || { say "found neither micromamba nor conda in PATH"; exit 1; }
  local in_environment=("$conda" run --prefix "$scratch/env")
  # The environment has its own compiler.
  unset CC CXX
  clone
  "$conda" env create --quiet --yes --prefix "$scratch/env" --file "$source/environment.yml"
  (
    cd "$source"
    "${in_environment[@]}" cmake --preset default -DONNX_IR_ENABLE_LOWERINGS=OFF "${cmake_args[@]}"
    "${in_environment[@]}" cmake --build --preset default
    "${in_environment[@]}" ctest --preset default
    "${in_environment[@]}" cmake --install build --prefix "$scratch/prefix" >/dev/null
  )
  rm -rf "$source"
  python=$scratch/env/bin/python
  check_tool prefix
}

(($#)) || set -- cmake wheel manylinux git subdirectory conda
for way; do
  [[ $(type -t "try_$way") == function ]] ||
    { say "expected cmake, wheel, manylinux, git, subdirectory or conda, found '$way'"; exit 2; }
done
for way; do
  say "trying $way in $scratch"
  rm -rf "$scratch"
  mkdir -p "$scratch"
  (
    cd "$scratch"
    "try_$way"
  )
  say "$way works"
done
rm -rf "$scratch"
