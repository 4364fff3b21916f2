"""Objects that an earlier release compiled are read, and compared with today's."""

import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "support"))
from linking import Linking  # noqa: E402

# Each sample holds the objects of workspace.HAZARD, and one of CONSTRUCTS with -std=c++20 -DN=1.
INPUTS = Path(__file__).resolve().parent / "Inputs"

CONSTRUCTS = """
namespace game { inline namespace v1 {
struct Base { virtual int kind() const; };
struct Fields : Base { char name[N]; unsigned bits : 3; int Base::*member; };
enum class Level : short { low = N, high };
inline const double ratios[] = {0.5, N};
template <class T, int... Is> int fold(T item) { return ((item.*Is)(N) + ...) + sizeof...(Is); }
template <class T> requires (sizeof(T) > 1) auto pick(T &&t) -> decltype(t[0]) { return t[N]; }
inline int statements(int (&values)[2], const char *text) {
  static int calls = 'a';
  for (auto &value : values)
    if (auto [a, b] = values; a < b) value = -(long)b; else ++calls;
  try { delete new Base(); } catch (Base &base) { return base.kind(); }
  return [=](int n) { return text ? n : "x"[0]; }(N);
}
static int helper() { return N; }
inline int callsHelper() { return helper(); }
void wait(int seconds = N);
inline void usesDefault() { wait(); }
} }
"""
DEPEND_ON_N = {"game::" + name for name in (
    "Fields", "Level", "ratios", "fold", "pick", "statements", "helper",
    "wait::(default argument)")}


class Sample:
    def findings(self, *flags):
        # With other text, the syntax hashes have to agree.
        self.write({"today.cpp": CONSTRUCTS.replace(" ", "  ")})
        objects = self.compile("today.cpp", flags=("-std=c++20", *flags))
        report = self.linked_report(INPUTS / self.archive, *objects, status=1)
        return {finding["subject"]: finding["message"] for finding in report["findings"]}

    def test_equal_code_agrees(self):
        findings = self.findings("-DN=1")
        self.assertEqual(list(findings), ["Ref<Actor>"])
        self.assertIn("'Scene' is 16 bytes in one and 24 in the other", findings["Ref<Actor>"])

    def test_each_entity_is_recognized(self):
        self.assertEqual(set(self.findings("-DN=2")), DEPEND_ON_N | {"Ref<Actor>"})


class Version1(Sample, Linking):
    archive = "summaries-v1.a"


class Version2(Sample, Linking):
    archive = "summaries-v2.a"


if __name__ == "__main__":
    unittest.main()
