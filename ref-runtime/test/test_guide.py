"""Every C++ block of the guides is a program. It must print the text block after it, if any."""

import re
import unittest

from toolchain import RUNTIME, ScratchTest, run, with_analyzer

DOCS = RUNTIME.parent / "docs"
EXAMPLE = re.compile(r"^```cpp\n(.*?)^```\n(?:\n```text\n(.*?)^```\n)?", re.MULTILINE | re.DOTALL)


class Guide(ScratchTest):
    def check_page(self, page, *flags):
        examples = EXAMPLE.findall((DOCS / page).read_text())
        self.assertTrue(examples)
        for number, (code, output) in enumerate(examples, 1):
            with self.subTest(example=number):
                source = self.scratch / "main.cpp"
                source.write_text(code)
                self.assertEqual(run(self.build("example", source, *flags)), output)

    def test_runtime(self):
        self.check_page("runtime.md", "-fsanitize=address,undefined", "-pthread")

    def test_memory_analyzer(self):
        self.check_page("memory-analyzer.md", *with_analyzer())


if __name__ == "__main__":
    unittest.main()
