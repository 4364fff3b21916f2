"""A format of lit tests in which a crash is never the failure that XFAIL expects."""

import copy
import tempfile
from typing import Any

import lit.formats  # type: ignore[import]
import lit.Test  # type: ignore[import]


class StrictShTest(lit.formats.ShTest):  # type: ignore[misc]
    def execute(self, test: Any, settings: Any) -> Any:
        with tempfile.NamedTemporaryFile("r") as log:
            test.config = copy.copy(test.config)
            test.config.environment = {**test.config.environment, "ODR_TIDY_STATUS_LOG": log.name}
            result = super().execute(test, settings)
            statuses = set(log.read().split())
        if result.code != lit.Test.FAIL or not test.isExpectedToFail():
            return result
        if statuses and statuses <= {"0", "1"}:
            return result
        return lit.Test.Result(
            lit.Test.UNRESOLVED,
            "an XFAIL test must run the checker under %exits, to status 0 or 1\n" + result.output)
