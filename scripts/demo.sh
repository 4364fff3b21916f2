#!/usr/bin/env bash
# demo.sh BUILD: shows the Habr crash, its cause and its fix, and fails unless each happens.
set -euo pipefail
build=$(realpath "$1")
example=$build/habr-crash
cd "$(dirname "${BASH_SOURCE[0]}")/../ref-runtime/examples/habr-crash"

step() { printf '\n==== %s\n\n' "$*"; }
fail() {
  echo "demo: $*" >&2
  exit 1
}
check() { "$build/bin/odr-tidy" -p "$example" --program "missing-include-$1"; }

cmake -S . -B "$example" -G Ninja -DCMAKE_CXX_COMPILER=clang++ >/dev/null
cmake --build "$example" --target missing-include-{broken,fixed} >/dev/null

step "1. The broken program compiles and links without a word. Under AddressSanitizer:"
crash=$("$example/missing-include-broken" 2>&1) && fail "the broken program did not crash"
grep -q heap-buffer-overflow <<<"$crash" || fail "the crash is no overflow: $crash"
grep -E 'ERROR:|WRITE of|is located|#[0-9]+ .* in (Camera::Camera|main)' <<<"$crash" |
  sed "s|$PWD/||" | cut -c1-150 | head -n 5

step "2. odr-tidy names the cause:"
status=0
report=$(check broken) || status=$?
echo "$report"
[ $status -eq 1 ] || fail "odr-tidy exited with status $status, not 1"
grep -q "warning: '.*Ref<.*bytes in one" <<<"$report" || fail "the warning gives no sizes"
grep -q 'note: include "ActorRef.h"' <<<"$report" || fail "the report names no header"

step "3. The fix is that one line:"
diff missing-include/{broken,fixed}/Camera.h || true

step "4. The fixed program runs, and checks clean:"
"$example/missing-include-fixed" || fail "the fixed program failed"
check fixed || fail "the fixed program does not check clean"
