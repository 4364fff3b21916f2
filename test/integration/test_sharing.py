"""Sharing a prefix changes how long a run takes, and nothing else."""

import shutil
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "support"))
from cases import acceptance_cases  # noqa: E402
from scanning import PADDING, Scanning, counts  # noqa: E402
from workspace import HAZARD, llvm_tool  # noqa: E402

BIG = "#pragma once\n" + PADDING
FIRST = '#include "big.h"\n'
# Light to parse, yet large enough for two units to share.
LIBRARY = "#include <utility>\n#include <limits>\n"


class AcceptanceCases(Scanning):
    def test_every_mode_gives_the_same_bytes(self):
        for case in acceptance_cases():
            with self.subTest(case.path.name):
                shutil.rmtree(self.root)
                # Each source gets a first include to share, and last ones to hoist.
                case.files["big.h"] = BIG
                for name in case.sources:
                    case.files[name] = (f'#include "{self.root}/big.h"\n'
                                        + case.files[name] + LIBRARY)
                case.unpack(self.root, llvm_tool("clang++"))
                self.compare_modes(case)

    def compare_modes(self, case):
        def run(*options):
            return self.check("--format=json", "--stats", *options, status=int(bool(case.expected)))

        exact = run("--exact", "--no-cache", "-j1").stdout
        cold, warm = run("-j3"), run()
        self.assertEqual(cold.stdout, exact)
        self.assertEqual(warm.stdout, exact)
        same_flags = "FLAGS" not in case.header and "CMakeLists.txt" not in case.files
        if same_flags and len(case.sources) > 1:
            self.assertGreater(counts(cold.stderr)["shared parses"], 0, cold.stderr)
        self.assertNotIn("slowest parse", warm.stderr)

        shutil.rmtree(self.cache)
        for shard in "1/2", "2/2":
            self.check("--shard", shard)
        self.assertEqual(run().stdout, exact)


class WhatIsShared(Scanning):
    def shares(self, units):
        result = self.same_as_exact()
        work = counts(result.stderr)
        self.assertEqual((work["shared parses"], work["abandoned parses"]), (units, 0),
                         result.stderr)
        return work

    def test_first_includes_form_a_tree(self):
        more = FIRST + '#include "more.h"\n'
        self.project({"big.h": BIG, "more.h": BIG, "a.cpp": FIRST, "b.cpp": FIRST, "c.cpp": more,
                      "d.cpp": more})
        self.assertEqual(self.shares(4)["prefixes parsed"], 2)

    def test_first_includes_inside_conditionals(self):
        self.project({"big.h": BIG, "a.cpp": f"// A.\n#ifndef NO_A\n{FIRST}int a;\n#endif\n",
                      "b.cpp": f"#ifdef _MSC_VER\n#pragma warning(push)\n#endif\n{FIRST}"})
        self.shares(2)

    def test_forced_includes(self):
        self.project({"pch.h": "struct Forced {};\n" + PADDING, "a.cpp": "Forced a;\n",
                      "b.cpp": "Forced b;\n"}, "-include", "pch.h")
        self.shares(2)

    def test_commands_that_differ_in_macros_and_folders(self):
        source = LIBRARY + '#include "own.h"\nstatic_assert(NEXT(MINE) == OWN + 1, "");\n'
        self.write({"a.cpp": source, "b.cpp": source, "a/own.h": "#define OWN 1\n",
                    "b/own.h": "#define OWN 2\n"})
        self.record(self.entry("a.cpp", "-Ia", "-DMINE", "-DNEXT(x)=x+1"),
                    self.entry("b.cpp", "-Ib", "-DMINE=0", "-UMINE", "-DMINE=2", "-DNEXT(x)=1+x"))
        self.shares(2)

    def test_a_macro_for_the_library_divides_the_units(self):
        source = LIBRARY + "static_assert(_GLIBCXX_USE_CXX11_ABI == ABI, \"\");\n"
        names = [f"u{number}.cpp" for number in range(4)]
        self.write(dict.fromkeys(names, source))
        self.record(*(self.entry(name, f"-D_GLIBCXX_USE_CXX11_ABI={i % 2}", f"-DABI={i % 2}")
                      for i, name in enumerate(names)))
        self.assertEqual(self.shares(4)["prefixes parsed"], 2)

    def test_the_library_waits_for_the_header_that_configures_it(self):
        source = '#include "config.h"\n' + LIBRARY + "static_assert(!_GLIBCXX_USE_CXX11_ABI);\n"
        self.project({"config.h": "#pragma once\n#define _GLIBCXX_USE_CXX11_ABI 0\n",
                      "a.cpp": source, "b.cpp": source})
        self.shares(2)

    def test_a_macro_is_hidden_until_its_header_comes(self):
        source = ("#ifndef SIZE_MAX\n#define SIZE_MAX 7\n#endif\nstatic_assert(SIZE_MAX == 7);\n"
                  "#include <cstdint>\nstatic_assert(SIZE_MAX > 7);\n" + LIBRARY)
        self.project({"a.cpp": source, "b.cpp": source})
        self.shares(2)

    def test_a_stand_in_for_the_name_of_a_function(self):
        source = "#define __PRETTY_FUNCTION__ __FUNCTION__\n" + LIBRARY
        self.project({"a.cpp": source, "b.cpp": source})
        self.shares(2)

    def test_first_includes_even_if_hoisting_fails(self):
        self.project({"big.h": BIG + "#define second other\n" + LIBRARY, "a.cpp": FIRST,
                      "b.cpp": FIRST})
        work = counts(self.same_as_exact().stderr)
        self.assertEqual((work["abandoned parses"], work["shared parses"]), (2, 2))

    def test_nothing_that_follows_code_a_macro_or_a_pragma(self):
        self.project({"big.h": BIG, "a.cpp": "int a;\n" + FIRST, "b.cpp": "#define B\n" + FIRST,
                      "c.cpp": "#pragma pack(1)\n" + FIRST, "d.cpp": FIRST})
        self.shares(0)

    def test_no_library_but_the_standard_one_is_hoisted(self):
        self.project({"vendor/big.h": BIG, "a.cpp": "int a;\n#include <big.h>\n",
                      "b.cpp": "int b;\n#include <big.h>\n"}, "-isystem", "vendor")
        self.shares(0)

    def test_only_the_units_behind_a_finding_are_parsed_again(self):
        files = {**HAZARD, **{f"other{number}.cpp": "" for number in range(4)}}
        self.project({"big.h": BIG, **{name: FIRST + text if name.endswith(".cpp") else text
                                       for name, text in files.items()}})
        work = counts(self.same_as_exact(status=1).stderr)
        self.assertEqual((work["shared parses"], work["confirming parses"]), (7, 2))


class WhatIsGivenUp(Scanning):
    """In each, a.cpp could tell that it was shared."""

    def gives_up(self, reason, status=0):
        self.assertRegex(self.same_as_exact(status).stderr, f"not shared because .*{reason}")

    def test_overload_that_is_not_declared_yet(self):
        user = ('#include <cstddef>\nnamespace std { inline int floor(int x) { return x; } }\n'
                "inline auto half(float x) { return std::floor(x); }\n")
        self.project({"half.h": user, "a.cpp": '#include "half.h"\n#include <cmath>\n',
                      "b.cpp": '#include <cmath>\n#include "half.h"\n'})
        self.gives_up("'std::floor'", status=1)

    def test_class_that_is_not_complete_yet(self):
        trait = ("#include <iosfwd>\n"
                 "template <class T, class = void> struct Size { char bytes[1]; };\n"
                 "template <class T> struct Size<T, decltype(void(sizeof(T)))> { char b[2]; };\n"
                 "struct Log { Size<std::ios_base> state; };\n")
        self.project({"log.h": trait, "a.cpp": '#include "log.h"\n#include <ios>\n',
                      "b.cpp": '#include <ios>\n#include "log.h"\n'})
        self.gives_up("'std::ios_base'", status=1)

    def test_conversion_that_is_not_possible_yet(self):
        trait = ("#include <iosfwd>\n"
                 "template <class T> constexpr bool stream = __is_convertible_to(T *, std::ios *);"
                 "\nstruct Log { char state[1 + stream<std::ostream>]; };\n")
        self.project({"log.h": trait, "a.cpp": '#include "log.h"\n#include <ostream>\n',
                      "b.cpp": '#include <ostream>\n#include "log.h"\n'})
        self.gives_up("'std::basic_ostream'", status=1)

    def test_macro_that_is_not_defined_yet(self):
        self.project({"s.h": "struct S {\n#ifdef __GLIBCXX__\nint more;\n#endif\n};\n",
                      "a.cpp": '#include "s.h"\n' + LIBRARY, "b.cpp": LIBRARY + '#include "s.h"\n'})
        self.gives_up("'__GLIBCXX__'", status=1)

    def test_macro_that_rewrites_the_library(self):
        self.project({"a.cpp": "#define second other\n" + LIBRARY
                      + "int f(std::pair<int, int> p) { return p.other; }\n", "b.cpp": LIBRARY})
        self.gives_up("sets 'second'")

    def test_flag_that_rewrites_the_library(self):
        self.write({"a.cpp": LIBRARY + "int f(std::pair<int, int> p) { return p.other; }\n",
                    "b.cpp": LIBRARY})
        self.record(self.entry("a.cpp", "-Dsecond=other"), self.entry("b.cpp"))
        self.gives_up("sets 'second'")

    def test_folder_that_shadows_the_library(self):
        self.write({"own/type_traits": "#include_next <type_traits>\n#define OWN\n",
                    "a.cpp": LIBRARY + "#ifndef OWN\n#error\n#endif\n", "b.cpp": LIBRARY})
        self.record(self.entry("a.cpp", "-isystem", "own"), self.entry("b.cpp"))
        self.gives_up("another 'type_traits'")

    def test_packing_that_leaks_into_the_library(self):
        self.project({"a.cpp": "#pragma pack(1)\n" + LIBRARY, "b.cpp": LIBRARY})
        self.gives_up("under a #pragma")

    def test_test_of_a_macro_from_the_first_include(self):
        self.project({"big.h": BIG + "#define BIG\n", "b.cpp": FIRST,
                      "a.cpp": f"#ifndef BIG\n{FIRST}#else\n#error\n#endif\n"})
        self.gives_up("tests 'BIG'")

    def test_error(self):
        self.project({"big.h": BIG, "a.cpp": FIRST + "int a = b;\n", "b.cpp": FIRST})
        self.gives_up("has errors", status=3)

    def test_error_that_hoisting_would_hide(self):
        self.project({"a.cpp": "namespace std { template <class> struct numeric_limits; }\n"
                               "int a = std::numeric_limits<int>::digits;\n" + LIBRARY,
                      "b.cpp": LIBRARY})
        self.gives_up("'std::numeric_limits", status=3)

    def test_include_that_ends_inside_a_declaration(self):
        self.project({"big.h": BIG + "namespace open {\n", "a.cpp": FIRST + "}\n",
                      "b.cpp": FIRST + "}\n"})
        self.gives_up("ends inside a declaration")


if __name__ == "__main__":
    unittest.main()
