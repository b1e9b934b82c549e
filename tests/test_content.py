import pytest

import rulewright
from rulewright.testing import scenario_tests
from support import CONTENT, EXAMPLES

test_built_in = scenario_tests(CONTENT)
test_example = scenario_tests(EXAMPLES)


@pytest.mark.parametrize("folder", [CONTENT, EXAMPLES], ids=lambda folder: folder.name)
def test_there_is_not_even_a_warning(folder):
    assert [str(each) for each in rulewright.check(folder)] == []
